seed: 0
task:
  type: courier
  wheel_radius: 0.05
  wheel_separation: 0.16
  handling_time: 0.5
  parcels: 1
  orders: 1
  depot: ''
  team: []
robot:
  urdf: package://hrl_control/urdf/courier.urdf
  xacro_arguments: {}
  limits: {}
  joints:
  - left_wheel
  - right_wheel
  start: {}
  imu_link: ''
  hand_link: ''
  hand_balls:
  - - 0.0
    - 0.0
    - 0.0
    - 0.05
  gripper: {}
  command_interface: velocity
  ramp_time: 0.15
  rate: 20.0
  fixed_base: false
  base_height: 0.05
topics:
  joint_states: joint_states
  imu: imu_sensor_broadcaster/imu
  object: robot_pose
  commands: ''
safety:
  timeout: 0.07
  stale_after: 0.1
scene:
  boxes: {}
  object: null
  map: '#########

    #A..#..B#

    #.......#

    ##.###.##

    #.......#

    #C..#..D#

    #########

    '
  cell_size: 0.4
subgoals:
  skill: controller
  moves: {}
  grid: {}
  duration: 4.0
  tolerance: 0.08
  end_on_arrival: false
trials:
  max_subgoals: 20
  successes: 10
  streak: 60
  minimum: 0
  limit: 5000
  start_time: 0.05
  reset: operator
  return_speed: 0.3
  return_time: 1.0
planner:
  type: maxq
  learn: true
  learning_rate: 0.7
  gamma: 0.97
  trace_decay: 0.5
  temperature: 0.002
  review_temperature: 0.0
  review_trials: 70
  success_reward: 1.0
  failure_reward: 0.0
  progress_reward: 0.0
  subgoal_reward: 0.0
  cost_weight: 1.0
  optimism: 1.0
  optimism_weight: 0.001
  caution: 0.001
  generalisation: 0.0
  sharpness: 15.0
  replay_sweeps: 1000
  memory: 20000
  early_memory: 5000
  epsilon: 0.05
  intra_option: true
  interrupt: false
  cooperate: true
  patience: 12
  units: 64
  horizon: 4
  intrinsic_reward: 0.02
  network_rate: 0.004
  entropy: 0.008
  updates: 4
hierarchy:
  source: ''
  options:
    root:
      parameter: {}
      children:
      - go(parcel)
      - go(destination)
      - load
      - unload
      when: {}
      until: null
      sees:
      - parcel
      policy: null
      ends: null
      in_order: false
      timeout: 0
    go:
      parameter:
        goal: destination
      children:
      - north
      - south
      - east
      - west
      when: {}
      until:
        station: goal
      sees:
      - place
      policy: null
      ends: null
      in_order: false
      timeout: 0
  subtasks:
    root:
      parameter: {}
      children:
      - get
      - put
      when: {}
      until: null
      sees: []
      pseudo_reward: 0.0
      sees_after: {}
      cooperative: false
    get:
      parameter: {}
      children:
      - go(parcel)
      - load
      when: {}
      until:
        parcel: aboard
      sees: []
      pseudo_reward: 0.0
      sees_after: {}
      cooperative: false
    put:
      parameter: {}
      children:
      - go(destination)
      - unload
      when:
        parcel: aboard
      until: null
      sees: []
      pseudo_reward: 0.0
      sees_after: {}
      cooperative: false
    go:
      parameter:
        goal: destination
      children:
      - north
      - south
      - east
      - west
      when: {}
      until:
        station: goal
      sees:
      - place
      pseudo_reward: 1.0
      sees_after: {}
      cooperative: false
  leaves:
    north: []
    south: []
    east: []
    west: []
    load: []
    unload: []
  machines:
    root:
      parameter: {}
      states:
        fetch:
          action: ''
          call: go(parcel)
          choice: []
          stop: false
          next: ''
          unless: {}
          sees: null
        take:
          action: load
          call: ''
          choice: []
          stop: false
          next: ''
          unless: {}
          sees: null
        bring:
          action: ''
          call: go(destination)
          choice: []
          stop: false
          next: ''
          unless: {}
          sees: null
        leave:
          action: unload
          call: ''
          choice: []
          stop: false
          next: ''
          unless: {}
          sees: null
    go:
      parameter:
        goal: destination
      states:
        step:
          action: ''
          call: ''
          choice:
          - north
          - south
          - east
          - west
          stop: false
          next: step
          unless:
            there:
              station: goal
          sees:
          - place
        there:
          action: ''
          call: ''
          choice: []
          stop: true
          next: ''
          unless: {}
          sees: null
  levels:
  - room
  - place
  quest:
  - target
controller:
  learn: true
  authority: 0.1
  stiffness: 15.0
  damping: 1.0
  critic_learning_rate: 2.0
  actor_learning_rate: 20.0
  early_rate: 1.0
  horizon: 0.5
  trace_time: 0.1
  noise: 0.5
  review_noise: 0.0
  review_trials: 250
  noise_time: 0.1
  progress_reward: 0.0
  distance_reward: 1.0
  distance_width: 0.524
  arrival_reward: 1.0
  arrival_width: 1.047
  arrival_memory: 0.9
  fall_reward: -1.5
  drive_gain: 6.0
  turn_gain: 8.0
  position_width: 0.5
  body_width: 0.5
  velocity_width: 4.0
  grow_below: 0.4
  max_units: 500
dmp_executor:
  method: power
  credit: sequence
  shape_noise: 0.02
  goal_noise: 0.006
  shape_weights: 3
  exploration: 1.0
  rollouts: 5
  eliteness: 10.0
  decay: 0.9
  adaptation: 0.2
  options: 4
  information_loss: 0.5
  overlap: 0.8
  learn: true
  speed: 1.0
  max_lag: 0.15
  return_duration: 1.5
  grip_duration: 0.8
simulator:
  time_step: 0.01
  solver_iterations: 10
  floor: true
  friction: 0.8
  servo_bandwidth: 20.0
  settle_time: 0.2
  mass_scale: 1.0
  joint_friction: 0.0
  delay: 0.0
  calm_trials: 0
  variation: 0.0
  position_noise: 0.0
  velocity_noise: 0.0
  max_delay: 0.0
