"""The names, types and QoS of the graph. All names are relative to the namespace."""

from typing import Any, NamedTuple

from diagnostic_msgs.msg import DiagnosticArray
from geometry_msgs.msg import PoseStamped
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import Imu, JointState
from std_msgs.msg import Float64MultiArray, String
from trajectory_msgs.msg import JointTrajectory

from hrl_control.contract import Interface

RELIABLE = QoSProfile(depth=1000)
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
BEST_EFFORT = QoSProfile(depth=10, reliability=ReliabilityPolicy.BEST_EFFORT)
"""For subscribing. It matches every publisher, as the inputs of ros2_control do."""


class Topic(NamedTuple):
    type: Any
    name: str
    qos: QoSProfile = RELIABLE


JOINT_STATES = Topic(JointState, "joint_states")
IMU = Topic(Imu, "imu_sensor_broadcaster/imu")
OBJECT = Topic(PoseStamped, "object_pose")
TRAJECTORY = Topic(JointTrajectory, "joint_trajectory_controller/joint_trajectory")
DESCRIPTION = Topic(String, "robot_description", LATCHED)
SUBGOAL = Topic(DiagnosticArray, "hrl/subgoal")
OUTCOME = Topic(DiagnosticArray, "hrl/outcome")
TRIAL = Topic(DiagnosticArray, "hrl/trial")
RUN = Topic(String, "hrl/run", LATCHED)
RECORDING = Topic(String, "hrl/recording", LATCHED)

RESET = "simulator/reset"
PAUSE = "simulator/pause"


def commands(interface: Interface) -> Topic:
    return Topic(Float64MultiArray, f"forward_{interface}_controller/commands")
