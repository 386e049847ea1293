<?xml version="1.0"?>
<!-- 1 kg on a 1 m rod, hanging at angle 0. Holding it level takes 9.81 N m; the motor has 5. -->
<robot name="pendulum">
  <material name="blue"><color rgba="0.16 0.42 0.75 1"/></material>
  <link name="world">
    <inertial>
      <mass value="0"/>
      <inertia ixx="0" iyy="0" izz="0" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <joint name="pivot" type="continuous">
    <parent link="world"/>
    <child link="rod"/>
    <origin xyz="0 0 1.2"/>
    <axis xyz="0 1 0"/>
    <limit effort="5" velocity="20"/>
    <dynamics damping="0.01"/>
  </joint>
  <link name="rod">
    <inertial>
      <origin xyz="0 0 -1"/>
      <mass value="1"/>
      <inertia ixx="0.00256" iyy="0.00256" izz="0.00256" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.5"/>
      <geometry><cylinder radius="0.015" length="1"/></geometry>
      <material name="blue"/>
    </visual>
    <visual>
      <origin xyz="0 0 -1"/>
      <geometry><sphere radius="0.08"/></geometry>
      <material name="blue"/>
    </visual>
  </link>

  <!-- Mock hardware. For a real robot, put its own plugin here. -->
  <ros2_control name="pendulum" type="system">
    <hardware>
      <plugin>mock_components/GenericSystem</plugin>
      <param name="calculate_dynamics">false</param>
    </hardware>
    <joint name="pivot">
      <command_interface name="effort"/>
      <state_interface name="position"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="velocity"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="effort"><param name="initial_value">0.0</param></state_interface>
    </joint>
  </ros2_control>
</robot>
