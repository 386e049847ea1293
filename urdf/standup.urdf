<?xml version="1.0"?>
<!-- A planar robot of three links that can stand up, but only dynamically.
     Each link has the inertia of a uniform 40 x 80 mm bar. -->
<robot name="standup">
  <material name="blue"><color rgba="0.16 0.42 0.75 1"/></material>
  <material name="orange"><color rgba="0.95 0.55 0.15 1"/></material>
  <material name="grey"><color rgba="0.3 0.33 0.38 1"/></material>

  <!-- Three free joints keep the robot in the x-z plane. No sensor reports them. -->
  <link name="world">
    <inertial>
      <mass value="0"/>
      <inertia ixx="0" iyy="0" izz="0" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <link name="slider_x">
    <inertial>
      <mass value="0"/>
      <inertia ixx="0" iyy="0" izz="0" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <link name="slider_z">
    <inertial>
      <mass value="0"/>
      <inertia ixx="0" iyy="0" izz="0" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <joint name="free_x" type="prismatic">
    <parent link="world"/>
    <child link="slider_x"/>
    <axis xyz="1 0 0"/>
    <limit lower="-100" upper="100" effort="0" velocity="100"/>
  </joint>
  <joint name="free_z" type="prismatic">
    <parent link="slider_x"/>
    <child link="slider_z"/>
    <axis xyz="0 0 1"/>
    <limit lower="-100" upper="100" effort="0" velocity="100"/>
  </joint>
  <joint name="free_pitch" type="continuous">
    <parent link="slider_z"/>
    <child link="torso"/>
    <axis xyz="0 1 0"/>
  </joint>

  <link name="torso">
    <inertial>
      <origin xyz="0 0 0.2"/>
      <mass value="0.85"/>
      <inertia ixx="0.01179" iyy="0.01145" izz="0.00057" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0.2"/>
      <geometry><box size="0.03 0.08 0.4"/></geometry>
      <material name="blue"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.4" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.02" length="0.09"/></geometry>
      <material name="blue"/>
    </visual>
    <collision name="head">
      <origin xyz="0 0 0.4"/>
      <geometry><sphere radius="0.02"/></geometry>
    </collision>
    <visual>
      <origin xyz="0 0 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.02" length="0.09"/></geometry>
      <material name="blue"/>
    </visual>
    <collision name="hip">
      <origin xyz="0 0 0"/>
      <geometry><sphere radius="0.02"/></geometry>
    </collision>
  </link>

  <joint name="hip" type="revolute">
    <parent link="torso"/>
    <child link="thigh"/>
    <axis xyz="0 -1 0"/>
    <limit lower="0" upper="2.618" effort="24" velocity="10"/>
  </joint>
  <link name="thigh">
    <inertial>
      <origin xyz="0 0 -0.075"/>
      <mass value="2.5"/>
      <inertia ixx="0.00602" iyy="0.00502" izz="0.00167" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.075"/>
      <geometry><box size="0.03 0.08 0.15"/></geometry>
      <material name="orange"/>
    </visual>
    <visual>
      <origin xyz="0 0 -0.15" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.02" length="0.09"/></geometry>
      <material name="orange"/>
    </visual>
    <collision name="knee">
      <origin xyz="0 0 -0.15"/>
      <geometry><sphere radius="0.02"/></geometry>
    </collision>
  </link>

  <joint name="knee" type="revolute">
    <parent link="thigh"/>
    <child link="foot"/>
    <origin xyz="0 0 -0.15"/>
    <axis xyz="0 1 0"/>
    <limit lower="0" upper="2.182" effort="24" velocity="10"/>
  </joint>
  <link name="foot">
    <inertial>
      <origin xyz="0 0 -0.075"/>
      <mass value="1.5"/>
      <inertia ixx="0.00361" iyy="0.00301" izz="0.00100" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.075"/>
      <geometry><box size="0.03 0.08 0.15"/></geometry>
      <material name="grey"/>
    </visual>
    <visual>
      <origin xyz="0 0 -0.15"/>
      <geometry><box size="0.2 0.08 0.02"/></geometry>
      <material name="grey"/>
    </visual>
    <collision name="heel">
      <origin xyz="-0.09 0 -0.15"/>
      <geometry><sphere radius="0.01"/></geometry>
    </collision>
    <collision name="toe">
      <origin xyz="0.09 0 -0.15"/>
      <geometry><sphere radius="0.01"/></geometry>
    </collision>
  </link>

  <!-- Mock hardware. For a real robot, put its own plugin here. -->
  <ros2_control name="standup" type="system">
    <hardware>
      <plugin>mock_components/GenericSystem</plugin>
      <param name="calculate_dynamics">true</param>
    </hardware>
    <joint name="hip">
      <command_interface name="position"/>
      <state_interface name="position"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="velocity"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="effort"><param name="initial_value">0.0</param></state_interface>
    </joint>
    <joint name="knee">
      <command_interface name="position"/>
      <state_interface name="position"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="velocity"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="effort"><param name="initial_value">0.0</param></state_interface>
    </joint>
    <sensor name="imu">
      <state_interface name="orientation.x"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="orientation.y"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="orientation.z"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="orientation.w"><param name="initial_value">1.0</param></state_interface>
      <state_interface name="angular_velocity.x"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="angular_velocity.y"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="angular_velocity.z"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="linear_acceleration.x"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="linear_acceleration.y"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="linear_acceleration.z"><param name="initial_value">9.81</param></state_interface>
    </sensor>
  </ros2_control>
</robot>
