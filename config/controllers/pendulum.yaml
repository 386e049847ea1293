# The controllers that the task pendulum needs, in any namespace.
/**/controller_manager:
  ros__parameters:
    update_rate: 100
    joint_state_broadcaster: {type: joint_state_broadcaster/JointStateBroadcaster}
    forward_effort_controller: {type: forward_command_controller/ForwardCommandController}
/**/forward_effort_controller:
  ros__parameters:
    joints: [pivot]
    interface_name: effort
