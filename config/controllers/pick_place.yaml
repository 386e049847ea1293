# The controllers that the task pick_place needs, in any namespace.
/**/controller_manager:
  ros__parameters:
    update_rate: 100
    joint_state_broadcaster: {type: joint_state_broadcaster/JointStateBroadcaster}
    joint_trajectory_controller: {type: joint_trajectory_controller/JointTrajectoryController}
/**/joint_trajectory_controller:
  ros__parameters:
    joints: [shoulder_pan, shoulder_lift, arm_roll, elbow, forearm_roll, wrist_bend, wrist_roll,
      left_finger, right_finger]
    command_interfaces: [position]
    state_interfaces: [position, velocity]
