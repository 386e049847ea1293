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
