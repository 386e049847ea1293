# A three-link robot learns to get up from its back. docs/parameters.md lists every key.
task:
  type: standup

robot:
  urdf: package://hrl_control/urdf/standup.urdf
  joints: [hip, knee]
  imu_link: torso
  start: {free_z: 0.1, free_pitch: -1.5708}  # on its back, just above the floor

subgoals:
  grid: {hip: 4, knee: 3}  # targets spread over each joint's range: 12 postures
  duration: 0.3

trials:
  return_speed: 1.0  # no faster than it moves in a trial

planner:
  temperature: 0.02
  review_temperature: 0.1
  caution: 0.1
  sharpness: 10.0
  memory: 800  # Older steps are those of a less skilled controller.

controller:  # It learns whatever raises the head, in this sub-goal or a later one.
  progress_reward: 1.0
  distance_reward: 0.0
  arrival_reward: 0.0
  fall_reward: -0.4
  authority: 1.15
  noise: 0.07
  review_noise: 0.7
  noise_time: 0.6
  trace_time: 0.7
  horizon: 2.7
  critic_learning_rate: 8.0
  actor_learning_rate: 65.0
  early_rate: 0.15
  body_width: 0.085
  velocity_width: 5.4

simulator:  # A longer run goes on to train under disturbances.
  time_step: 0.001
  calm_trials: 80
  variation: 0.1
  position_noise: 0.0088
  velocity_noise: 0.088
  max_delay: 0.02
