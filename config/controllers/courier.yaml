# The controllers that the task courier needs, in any namespace.
/**/controller_manager:
  ros__parameters:
    update_rate: 20
    joint_state_broadcaster: {type: joint_state_broadcaster/JointStateBroadcaster}
    forward_velocity_controller: {type: forward_command_controller/ForwardCommandController}
/**/forward_velocity_controller:
  ros__parameters:
    joints: [left_wheel, right_wheel]
    interface_name: velocity
