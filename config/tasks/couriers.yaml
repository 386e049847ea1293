# Two couriers bring parcels to a depot. Start this task twice, in the namespaces red and blue.
task:
  type: courier
  team: [red, blue]
  depot: A
  orders: 2
  parcels: 20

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
  max_subgoals: 500
  minimum: 40

planner:
  type: maxq
  gamma: 0.92
  learning_rate: 0.02
  optimism: 1.0
  replay_sweeps: 1000
  progress_reward: 20.0  # 1 for each parcel of its own
  success_reward: 0.01  # Any of the team may bring it about.

hierarchy:
  subtasks:
    root:
      children: [serve]
      cooperative: true
      sees: [station, orders]
    serve:
      parameter: {source: destination}
      children: [get(source), put]
      when: {orders: source}
      sees: []
    get:
      parameter: {source: destination}
      children: [go(source), load]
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
