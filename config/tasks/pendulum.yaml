# The controller on its own: one sub-goal, upright, that no servo can reach with 5 N m.
task:
  type: pendulum

robot:
  urdf: package://hrl_control/urdf/pendulum.urdf
  command_interface: effort

subgoals:
  grid: {pivot: [3.14159]}
  duration: 10.0

trials:
  max_subgoals: 1
  return_speed: 1.0
  return_time: 0.0

controller:
  authority: 7.0
  stiffness: 1.0
  damping: 0.5
  horizon: 1.0
  trace_time: 0.2
  noise: 2.8
  noise_time: 0.2
  critic_learning_rate: 11.0
  actor_learning_rate: 450.0
  distance_width: 1.6
  arrival_reward: 0.0
  position_width: 0.3
  velocity_width: 1.0
