# The controllers that the task standup needs, in any namespace.
/**/controller_manager:
  ros__parameters:
    update_rate: 100
    joint_state_broadcaster: {type: joint_state_broadcaster/JointStateBroadcaster}
    forward_position_controller: {type: forward_command_controller/ForwardCommandController}
    imu_sensor_broadcaster: {type: imu_sensor_broadcaster/IMUSensorBroadcaster}
/**/forward_position_controller:
  ros__parameters:
    joints: [hip, knee]
    interface_name: position
/**/imu_sensor_broadcaster:
  ros__parameters: {sensor_name: imu, frame_id: torso}
