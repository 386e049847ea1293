"""The ROS 2 nodes. No other package imports rclpy."""

import os

# BLAS's threads wait by spinning, which at real-time priority would take the robot's cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
