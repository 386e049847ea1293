"""What stands between a skill and the robot: the gate and the monitor. It knows no ROS."""
