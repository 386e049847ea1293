seed: 0
task:
  type: pick_place
  cost: ''
  failure_cost: 10.0
  target:
  - 0.67
  - 0.0
  - 0.62
  tolerance: 0.08
  cell_size: 0.05
robot:
  urdf: package://hrl_control/urdf/arm.urdf
  xacro_arguments: {}
  limits: {}
  joints: []
  start:
    shoulder_lift: 0.3607
    elbow: 2.4202
    wrist_bend: -1.2101
    left_finger: 0.07
    right_finger: 0.07
  imu_link: ''
  hand_link: hand
  hand_balls:
  - - 0.0
    - 0.0
    - 0.0
    - 0.03
  - - 0.0
    - 0.0
    - -0.24
    - 0.15
  gripper:
    left_finger: 0.028
    right_finger: 0.028
  command_interface: position
  ramp_time: 0.04
  rate: 100.0
  fixed_base: true
  base_height: 0.0
topics:
  joint_states: joint_states
  imu: imu_sensor_broadcaster/imu
  object: object_pose
  commands: ''
safety:
  timeout: 0.07
  stale_after: 0.1
scene:
  boxes:
    table:
      centre:
      - 0.55
      - 0.0
      - -0.02
      size:
      - 0.7
      - 0.9
      - 0.04
    bottom_shelf:
      centre:
      - 0.75
      - 0.0
      - 0.01
      size:
      - 0.26
      - 0.68
      - 0.02
    middle_shelf:
      centre:
      - 0.75
      - 0.0
      - 0.31
      size:
      - 0.26
      - 0.68
      - 0.02
    top_shelf:
      centre:
      - 0.75
      - 0.0
      - 0.61
      size:
      - 0.26
      - 0.68
      - 0.02
    roof:
      centre:
      - 0.55
      - 0.0
      - 0.89
      size:
      - 0.7
      - 0.9
      - 0.02
    left_post:
      centre:
      - 0.52
      - 0.36
      - 0.435
      size:
      - 0.03
      - 0.03
      - 0.87
    right_post:
      centre:
      - 0.52
      - -0.36
      - 0.435
      size:
      - 0.03
      - 0.03
      - 0.87
  object:
    radius: 0.03
    height: 0.2
    mass: 0.1
    places:
    - - 0.67
      - 0.15
      - 0.32
    - - 0.67
      - -0.15
      - 0.32
    spread: 0.01
  map: ''
  cell_size: 0.4
subgoals:
  skill: controller
  moves:
    from_left:
      skill: package://hrl_control/config/demonstrations/reach.csv
      after: []
      turn: -0.5
      grip: close
    from_right:
      skill: package://hrl_control/config/demonstrations/reach.csv
      after: []
      turn: 0.5
      grip: close
    place:
      skill: package://hrl_control/config/demonstrations/up.csv
      after:
      - from_left
      - from_right
      turn: null
      grip: open
  grid: {}
  duration: 0.3
  tolerance: 0.175
  end_on_arrival: false
trials:
  max_subgoals: 8
  successes: 10
  streak: 1
  minimum: 60
  limit: 1000
  start_time: 0.05
  reset: operator
  return_speed: 0.8
  return_time: 1.0
planner:
  type: q_lambda
  learn: true
  learning_rate: 0.2
  gamma: 0.95
  trace_decay: 0.5
  temperature: 0.03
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
  generalisation: 1.0
  sharpness: 15.0
  replay_sweeps: 50
  memory: 5000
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
      - pick
      - place
      when: {}
      until: null
      sees:
      - move
      policy: null
      ends: null
      in_order: false
      timeout: 0
    pick:
      parameter: {}
      children:
      - from_left
      - from_right
      when: {}
      until:
        move:
        - from_left
        - from_right
      sees:
      - object_y
      policy: null
      ends: null
      in_order: false
      timeout: 0
  subtasks:
    root:
      parameter: {}
      children:
      - pick
      - place
      when: {}
      until: null
      sees:
      - move
      pseudo_reward: 0.0
      sees_after: {}
      cooperative: false
    pick:
      parameter: {}
      children:
      - from_left
      - from_right
      when: {}
      until:
        move:
        - from_left
        - from_right
      sees:
      - object_y
      pseudo_reward: 0.0
      sees_after: {}
      cooperative: false
  leaves: {}
  machines:
    root:
      parameter: {}
      states:
        pick:
          action: ''
          call: ''
          choice:
          - from_left
          - from_right
          stop: false
          next: ''
          unless: {}
          sees:
          - object_y
        put:
          action: place
          call: ''
          choice: []
          stop: false
          next: ''
          unless: {}
          sees: null
  levels: []
  quest: []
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
  time_step: 0.005
  solver_iterations: 50
  floor: true
  friction: 0.8
  servo_bandwidth: 60.0
  settle_time: 0.2
  mass_scale: 1.0
  joint_friction: 0.0
  delay: 0.0
  calm_trials: 0
  variation: 0.0
  position_noise: 0.0
  velocity_noise: 0.0
  max_delay: 0.0
