<?xml version="1.0"?>
<!-- An arm of seven joints with a parallel gripper. Each link is a uniform cylinder or bar. -->
<robot name="arm">
  <material name="blue"><color rgba="0.16 0.42 0.75 1"/></material>
  <material name="orange"><color rgba="0.95 0.55 0.15 1"/></material>
  <material name="grey"><color rgba="0.3 0.33 0.38 1"/></material>

  <link name="base">
    <inertial>
      <origin xyz="0 0 0.12"/>
      <mass value="4"/>
      <inertia ixx="0.0228" iyy="0.0228" izz="0.0072" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.12"/><geometry><cylinder radius="0.06" length="0.24"/></geometry><material name="grey"/></visual>
    <collision><origin xyz="0 0 0.12"/><geometry><cylinder radius="0.06" length="0.24"/></geometry></collision>
  </link>

  <joint name="shoulder_pan" type="revolute">
    <parent link="base"/>
    <child link="column"/>
    <origin xyz="0 0 0.24"/>
    <axis xyz="0 0 1"/>
    <limit lower="-2.9" upper="2.9" effort="80" velocity="3"/>
  </joint>
  <link name="column">
    <inertial>
      <origin xyz="0 0 0.1"/>
      <mass value="2"/>
      <inertia ixx="0.00792" iyy="0.00792" izz="0.0025" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.1"/><geometry><cylinder radius="0.05" length="0.2"/></geometry><material name="blue"/></visual>
    <collision><origin xyz="0 0 0.1"/><geometry><cylinder radius="0.05" length="0.2"/></geometry></collision>
  </link>

  <joint name="shoulder_lift" type="revolute">
    <parent link="column"/>
    <child link="upper_arm"/>
    <origin xyz="0 0 0.2"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.2" upper="2.2" effort="80" velocity="3"/>
  </joint>
  <link name="upper_arm">
    <inertial>
      <origin xyz="0 0 0.085"/>
      <mass value="1.5"/>
      <inertia ixx="0.00421" iyy="0.00421" izz="0.0012" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.085"/><geometry><cylinder radius="0.04" length="0.17"/></geometry><material name="blue"/></visual>
    <collision><origin xyz="0 0 0.085"/><geometry><cylinder radius="0.04" length="0.17"/></geometry></collision>
    <visual><geometry><sphere radius="0.055"/></geometry><material name="orange"/></visual>
  </link>

  <joint name="arm_roll" type="revolute">
    <parent link="upper_arm"/>
    <child link="elbow_mount"/>
    <origin xyz="0 0 0.17"/>
    <axis xyz="0 0 1"/>
    <limit lower="-2.9" upper="2.9" effort="50" velocity="3"/>
  </joint>
  <link name="elbow_mount">
    <inertial>
      <origin xyz="0 0 0.085"/>
      <mass value="1.2"/>
      <inertia ixx="0.00337" iyy="0.00337" izz="0.00096" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.085"/><geometry><cylinder radius="0.04" length="0.17"/></geometry><material name="blue"/></visual>
    <collision><origin xyz="0 0 0.085"/><geometry><cylinder radius="0.04" length="0.17"/></geometry></collision>
  </link>

  <joint name="elbow" type="revolute">
    <parent link="elbow_mount"/>
    <child link="forearm"/>
    <origin xyz="0 0 0.17"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.8" upper="2.8" effort="50" velocity="3"/>
  </joint>
  <link name="forearm">
    <inertial>
      <origin xyz="0 0 0.085"/>
      <mass value="1"/>
      <inertia ixx="0.00271" iyy="0.00271" izz="0.000613" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.085"/><geometry><cylinder radius="0.035" length="0.17"/></geometry><material name="blue"/></visual>
    <collision><origin xyz="0 0 0.085"/><geometry><cylinder radius="0.035" length="0.17"/></geometry></collision>
    <visual><geometry><sphere radius="0.048"/></geometry><material name="orange"/></visual>
  </link>

  <joint name="forearm_roll" type="revolute">
    <parent link="forearm"/>
    <child link="wrist_mount"/>
    <origin xyz="0 0 0.17"/>
    <axis xyz="0 0 1"/>
    <limit lower="-2.9" upper="2.9" effort="20" velocity="3"/>
  </joint>
  <link name="wrist_mount">
    <inertial>
      <origin xyz="0 0 0.085"/>
      <mass value="0.8"/>
      <inertia ixx="0.00217" iyy="0.00217" izz="0.00049" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.085"/><geometry><cylinder radius="0.035" length="0.17"/></geometry><material name="blue"/></visual>
    <collision><origin xyz="0 0 0.085"/><geometry><cylinder radius="0.035" length="0.17"/></geometry></collision>
  </link>

  <joint name="wrist_bend" type="revolute">
    <parent link="wrist_mount"/>
    <child link="wrist"/>
    <origin xyz="0 0 0.17"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.1" upper="2.1" effort="20" velocity="3"/>
  </joint>
  <link name="wrist">
    <inertial>
      <origin xyz="0 0 0.04"/>
      <mass value="0.5"/>
      <inertia ixx="0.00042" iyy="0.00042" izz="0.000306" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.04"/><geometry><cylinder radius="0.035" length="0.08"/></geometry><material name="blue"/></visual>
    <collision><origin xyz="0 0 0.04"/><geometry><cylinder radius="0.035" length="0.08"/></geometry></collision>
    <visual><geometry><sphere radius="0.045"/></geometry><material name="orange"/></visual>
  </link>

  <joint name="wrist_roll" type="revolute">
    <parent link="wrist"/>
    <child link="palm"/>
    <origin xyz="0 0 0.08"/>
    <axis xyz="0 0 1"/>
    <limit lower="-2.9" upper="2.9" effort="10" velocity="3"/>
  </joint>
  <link name="palm">
    <inertial>
      <origin xyz="0 0 0.045"/>
      <mass value="0.4"/>
      <inertia ixx="0.00036" iyy="0.00036" izz="0.00018" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.045"/><geometry><cylinder radius="0.03" length="0.09"/></geometry><material name="grey"/></visual>
    <collision><origin xyz="0 0 0.045"/><geometry><cylinder radius="0.03" length="0.09"/></geometry></collision>
    <visual>
      <origin xyz="0 0 0.08"/>
      <geometry><box size="0.03 0.16 0.02"/></geometry>
      <material name="grey"/>
    </visual>
  </link>

  <joint name="left_finger" type="prismatic">
    <parent link="palm"/>
    <child link="left_pad"/>
    <origin xyz="0 0 0.09"/>
    <axis xyz="0 1 0"/>
    <limit lower="0" upper="0.07" effort="40" velocity="0.4"/>
  </joint>
  <link name="left_pad">
    <inertial>
      <origin xyz="0 0.005 0.05"/>
      <mass value="0.1"/>
      <inertia ixx="8.42e-05" iyy="9.08e-05" izz="8.33e-06" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0.005 0.05"/><geometry><box size="0.03 0.01 0.1"/></geometry><material name="grey"/></visual>
    <collision><origin xyz="0 0.005 0.05"/><geometry><box size="0.03 0.01 0.1"/></geometry></collision>
  </link>

  <joint name="right_finger" type="prismatic">
    <parent link="palm"/>
    <child link="right_pad"/>
    <origin xyz="0 0 0.09"/>
    <axis xyz="0 -1 0"/>
    <limit lower="0" upper="0.07" effort="40" velocity="0.4"/>
  </joint>
  <link name="right_pad">
    <inertial>
      <origin xyz="0 -0.005 0.05"/>
      <mass value="0.1"/>
      <inertia ixx="8.42e-05" iyy="9.08e-05" izz="8.33e-06" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 -0.005 0.05"/><geometry><box size="0.03 0.01 0.1"/></geometry><material name="grey"/></visual>
    <collision><origin xyz="0 -0.005 0.05"/><geometry><box size="0.03 0.01 0.1"/></geometry></collision>
  </link>

  <!-- The point between the pads, with z pointing out of the gripper. -->
  <joint name="hand_mount" type="fixed">
    <parent link="palm"/>
    <child link="hand"/>
    <origin xyz="0 0 0.16"/>
  </joint>
  <link name="hand">
    <inertial>
      <mass value="0"/>
      <inertia ixx="0" iyy="0" izz="0" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>

  <!-- Mock hardware. For a real robot, put its own plugin here. -->
  <ros2_control name="arm" type="system">
    <hardware>
      <plugin>mock_components/GenericSystem</plugin>
      <param name="calculate_dynamics">true</param>
    </hardware>
    <joint name="shoulder_pan">
      <command_interface name="position"/>
      <state_interface name="position"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="velocity"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="effort"><param name="initial_value">0.0</param></state_interface>
    </joint>
    <joint name="shoulder_lift">
      <command_interface name="position"/>
      <state_interface name="position"><param name="initial_value">0.3607</param></state_interface>
      <state_interface name="velocity"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="effort"><param name="initial_value">0.0</param></state_interface>
    </joint>
    <joint name="arm_roll">
      <command_interface name="position"/>
      <state_interface name="position"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="velocity"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="effort"><param name="initial_value">0.0</param></state_interface>
    </joint>
    <joint name="elbow">
      <command_interface name="position"/>
      <state_interface name="position"><param name="initial_value">2.4202</param></state_interface>
      <state_interface name="velocity"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="effort"><param name="initial_value">0.0</param></state_interface>
    </joint>
    <joint name="forearm_roll">
      <command_interface name="position"/>
      <state_interface name="position"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="velocity"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="effort"><param name="initial_value">0.0</param></state_interface>
    </joint>
    <joint name="wrist_bend">
      <command_interface name="position"/>
      <state_interface name="position"><param name="initial_value">-1.2101</param></state_interface>
      <state_interface name="velocity"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="effort"><param name="initial_value">0.0</param></state_interface>
    </joint>
    <joint name="wrist_roll">
      <command_interface name="position"/>
      <state_interface name="position"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="velocity"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="effort"><param name="initial_value">0.0</param></state_interface>
    </joint>
    <joint name="left_finger">
      <command_interface name="position"/>
      <state_interface name="position"><param name="initial_value">0.07</param></state_interface>
      <state_interface name="velocity"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="effort"><param name="initial_value">0.0</param></state_interface>
    </joint>
    <joint name="right_finger">
      <command_interface name="position"/>
      <state_interface name="position"><param name="initial_value">0.07</param></state_interface>
      <state_interface name="velocity"><param name="initial_value">0.0</param></state_interface>
      <state_interface name="effort"><param name="initial_value">0.0</param></state_interface>
    </joint>
  </ros2_control>
</robot>
