seed: 0
task:
  type: sequence
  cost: /STORED/inputs/cost.py:cost
  failure_cost: 10.0
robot:
  urdf: /STORED/inputs/folding.urdf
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
  boxes: {}
  object: null
  map: ''
  cell_size: 0.4
subgoals:
  skill: controller
  moves:
    swing:
      skill: /STORED/inputs/skill.yaml
      after: null
      turn: null
      grip: keep
  grid: {}
  duration: 0.3
  tolerance: 0.175
  end_on_arrival: false
trials:
  max_subgoals: 8
  successes: 10
  streak: 1
  minimum: 0
  limit: 1000
  start_time: 0.05
  reset: operator
  return_speed: 0.3
  return_time: 1.0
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
  floor: false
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
