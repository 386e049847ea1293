seed: 0
task:
  type: pendulum
  hold_time: 2.0
  still_speed: 0.2
  cell_angle: 0.436
  goal_progress: 0.9
  cell_lean: 0.175
  cell_rate: 0.25
robot:
  urdf: package://hrl_control/urdf/pendulum.urdf
  xacro_arguments: {}
  limits: {}
  joints: []
  start: {}
  imu_link: ''
  hand_link: ''
  hand_balls:
  - - 0.0
    - 0.0
    - 0.0
    - 0.05
  gripper: {}
  command_interface: effort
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
  boxes: {}
  object: null
  map: ''
  cell_size: 0.4
subgoals:
  skill: controller
  moves: {}
  grid:
    pivot:
    - 3.14159
  duration: 10.0
  tolerance: 0.175
  end_on_arrival: false
trials:
  max_subgoals: 1
  successes: 10
  streak: 1
  minimum: 0
  limit: 1000
  start_time: 0.05
  reset: operator
  return_speed: 1.0
  return_time: 0.0
planner:
  type: q_lambda
  learn: true
  learning_rate: 0.2
  gamma: 0.4
  trace_decay: 0.5
  temperature: 0.03
  review_temperature: 0.0
  review_trials: 70
  success_reward: 1.0
  failure_reward: 0.0
  progress_reward: 0.0
  subgoal_reward: 0.0
  cost_weight: 1.0
  optimism: 0.3
  optimism_weight: 0.001
  caution: 0.001
  generalisation: 1.8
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
  options: {}
  subtasks: {}
  leaves: {}
  machines: {}
  levels: []
  quest: []
controller:
  learn: true
  authority: 7.0
  stiffness: 1.0
  damping: 0.5
  critic_learning_rate: 11.0
  actor_learning_rate: 450.0
  early_rate: 1.0
  horizon: 1.0
  trace_time: 0.2
  noise: 2.8
  review_noise: 0.0
  review_trials: 250
  noise_time: 0.2
  progress_reward: 0.0
  distance_reward: 1.0
  distance_width: 1.6
  arrival_reward: 0.0
  arrival_width: 1.047
  arrival_memory: 0.9
  fall_reward: -1.5
  drive_gain: 6.0
  turn_gain: 8.0
  position_width: 0.3
  body_width: 0.5
  velocity_width: 1.0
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
  servo_bandwidth: 20.0
  settle_time: 1.0
  mass_scale: 1.0
  joint_friction: 0.0
  delay: 0.0
  calm_trials: 0
  variation: 0.0
  position_noise: 0.0
  velocity_noise: 0.0
  max_delay: 0.0
