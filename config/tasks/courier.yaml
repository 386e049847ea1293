# A wheeled robot fetches a parcel and delivers it. Try any planner: --set planner.type=maxq
task:
  type: courier

robot:
  urdf: package://hrl_control/urdf/courier.urdf
  joints: [left_wheel, right_wheel]
  command_interface: velocity
  ramp_time: 0.15
  rate: 20.0
  fixed_base: false
  base_height: 0.05

topics:
  object: robot_pose

scene:
  map: |
    #########
    #A..#..B#
    #.......#
    ##.###.##
    #.......#
    #C..#..D#
    #########

subgoals:
  tolerance: 0.08  # m
  duration: 4.0  # A drive that takes longer fails.

simulator:
  time_step: 0.01
  solver_iterations: 10
  settle_time: 0.2

trials:
  max_subgoals: 100
  streak: 60  # So many in a row show 95 %.
  limit: 5000

planner:
  gamma: 0.97
  learning_rate: 0.7
  optimism: 1.0
  temperature: 0.002
  generalisation: 0.0
  replay_sweeps: 1000
  memory: 20000

hierarchy:
  options:
    root:
      children: [go(parcel), go(destination), load, unload]
      sees: [parcel]
    go:
      parameter: {goal: destination}
      children: [north, south, east, west]
      until: {station: goal}
      sees: [place]

  subtasks:
    root:
      children: [get, put]
      sees: []
    get:
      children: [go(parcel), load]
      until: {parcel: aboard}
      sees: []
    put:
      children: [go(destination), unload]
      when: {parcel: aboard}
      sees: []
    go:
      parameter: {goal: destination}
      children: [north, south, east, west]
      until: {station: goal}
      pseudo_reward: 1.0
      sees: [place]
  leaves: {north: [], south: [], east: [], west: [], load: [], unload: []}

  machines:
    root:
      states:
        fetch: {call: go(parcel)}
        take: {action: load}
        bring: {call: go(destination)}
        leave: {action: unload}
    go:
      parameter: {goal: destination}
      states:
        step:
          unless: {there: {station: goal}}
          choice: [north, south, east, west]
          sees: [place]
          next: step
        there: {stop: true}

  levels: [room, place]
  quest: [target]
