<?xml version="1.0"?>
<!-- A SCARA arm with a gripper. Like many a real description, it states no inertias. -->
<robot name="scara" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:arg name="length" default="0.3"/>
  <xacro:property name="length" value="$(arg length)"/>

  <xacro:macro name="part" params="name type parent xyz axis size *extra">
    <link name="${name}_link">
      <visual><geometry><box size="${size}"/></geometry></visual>
    </link>
    <joint name="${name}" type="${type}">
      <parent link="${parent}"/>
      <child link="${name}_link"/>
      <origin xyz="${xyz}"/>
      <axis xyz="${axis}"/>
      <xacro:insert_block name="extra"/>
    </joint>
  </xacro:macro>

  <link name="base"/>
  <xacro:part name="shoulder" type="revolute" parent="base" xyz="0 0 0.4" axis="0 0 1" size="0.1 0.1 0.1">
    <limit lower="-2" upper="2" effort="20" velocity="3"/>
  </xacro:part>
  <xacro:part name="elbow" type="revolute" parent="shoulder_link" xyz="${length} 0 0" axis="0 0 1" size="0.08 0.08 0.08">
    <limit lower="0.3" upper="2.5" effort="10" velocity="3"/>
  </xacro:part>
  <xacro:part name="lift" type="prismatic" parent="elbow_link" xyz="${length} 0 0" axis="0 0 1" size="0.03 0.03 0.3">
    <limit lower="-0.25" upper="0" effort="50" velocity="0.5"/>
  </xacro:part>
  <xacro:part name="wrist" type="continuous" parent="lift_link" xyz="0 0 -0.15" axis="0 0 1" size="0.03 0.1 0.02">
    <dynamics damping="0.01"/>
  </xacro:part>
  <xacro:part name="finger" type="prismatic" parent="wrist_link" xyz="0 0 -0.03" axis="0 1 0" size="0.02 0.01 0.05">
    <limit lower="0" upper="0.04" effort="20" velocity="0.1"/>
  </xacro:part>
  <link name="thumb_link">
    <visual><geometry><box size="0.02 0.01 0.05"/></geometry></visual>
  </link>
  <joint name="thumb" type="prismatic">
    <parent link="wrist_link"/>
    <child link="thumb_link"/>
    <origin xyz="0 0 -0.03"/>
    <axis xyz="0 1 0"/>
    <limit lower="-0.04" upper="0" effort="20" velocity="0.1"/>
    <mimic joint="finger" multiplier="-1"/>
  </joint>
</robot>
