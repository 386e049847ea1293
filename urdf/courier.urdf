<?xml version="1.0"?>
<!-- A round robot, 0.2 m across, on two driven wheels. It rests on a glider at each end. -->
<robot name="courier">
  <material name="blue"><color rgba="0.16 0.42 0.75 1"/></material>
  <material name="grey"><color rgba="0.3 0.33 0.38 1"/></material>

  <link name="base_link">
    <inertial>
      <origin xyz="0 0 -0.02"/>
      <mass value="2"/>
      <inertia ixx="0.006" iyy="0.006" izz="0.008" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <geometry><cylinder radius="0.1" length="0.06"/></geometry>
      <material name="blue"/>
    </visual>
    <collision name="front_glider">
      <origin xyz="0.07 0 -0.019"/>
      <geometry><sphere radius="0.03"/></geometry>
    </collision>
    <collision name="rear_glider">
      <origin xyz="-0.07 0 -0.019"/>
      <geometry><sphere radius="0.03"/></geometry>
    </collision>
    <contact><lateral_friction value="0"/></contact>
  </link>

  <link name="left">
    <inertial>
      <mass value="0.1"/>
      <inertia ixx="0.0001" iyy="0.0001" izz="0.0001" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.05" length="0.02"/></geometry>
      <material name="grey"/>
    </visual>
    <collision>
      <geometry><sphere radius="0.05"/></geometry>
    </collision>
  </link>
  <joint name="left_wheel" type="continuous">
    <parent link="base_link"/>
    <child link="left"/>
    <origin xyz="0 0.08 0"/>
    <axis xyz="0 1 0"/>
    <limit effort="1" velocity="16"/>
  </joint>

  <link name="right">
    <inertial>
      <mass value="0.1"/>
      <inertia ixx="0.0001" iyy="0.0001" izz="0.0001" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.05" length="0.02"/></geometry>
      <material name="grey"/>
    </visual>
    <collision>
      <geometry><sphere radius="0.05"/></geometry>
    </collision>
  </link>
  <joint name="right_wheel" type="continuous">
    <parent link="base_link"/>
    <child link="right"/>
    <origin xyz="0 -0.08 0"/>
    <axis xyz="0 1 0"/>
    <limit effort="1" velocity="16"/>
  </joint>

  <!-- Mock hardware. For a real robot, put its own plugin here. -->
  <ros2_control name="courier" type="system">
    <hardware>
      <plugin>mock_components/GenericSystem</plugin>
      <param name="calculate_dynamics">true</param>
    </hardware>
    <joint name="left_wheel">
      <command_interface name="velocity"/>
      <state_interface name="position"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="velocity"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="effort"><param name="initial_value">0.0</param></state_interface>
    </joint>
    <joint name="right_wheel">
      <command_interface name="velocity"/>
      <state_interface name="position"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="velocity"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="effort"><param name="initial_value">0.0</param></state_interface>
    </joint>
  </ros2_control>
</robot>
