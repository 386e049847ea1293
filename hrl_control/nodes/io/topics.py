"""The names, types and QoS of the graph. Names are relative to the namespace."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from diagnostic_msgs.msg import DiagnosticArray
from geometry_msgs.msg import PoseStamped, WrenchStamped
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import Imu, JointState
from std_msgs.msg import Bool, Empty, Float64MultiArray, String
from trajectory_msgs.msg import JointTrajectory
from visualization_msgs.msg import MarkerArray

from hrl_control.nodes.bringup.ros2_control import INTERFACES
from hrl_control.tasks.settings import Config
from hrl_control.tasks.topics import command_topic, interface_of, usual_topic

RELIABLE = QoSProfile(depth=1000)
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
BEST_EFFORT = QoSProfile(depth=10, reliability=ReliabilityPolicy.BEST_EFFORT)
"""For subscribing. It matches every publisher, as the inputs of ros2_control do."""


class Topic(NamedTuple):
    type: Any
    name: str
    qos: QoSProfile = RELIABLE


DESCRIPTION = Topic(String, "robot_description", LATCHED)
SUBGOAL = Topic(DiagnosticArray, "hrl/subgoal")
OUTCOME = Topic(DiagnosticArray, "hrl/outcome")
TRIAL = Topic(DiagnosticArray, "hrl/trial")
LEARNING = Topic(DiagnosticArray, "hrl/learning")
DIAGNOSTICS = Topic(DiagnosticArray, "diagnostics")
PARAMETERS = Topic(
    DiagnosticArray,
    "hrl/parameters",
    QoSProfile(depth=100, durability=DurabilityPolicy.TRANSIENT_LOCAL),
)
SAFETY = Topic(DiagnosticArray, "hrl/safety")
STATE = Topic(String, "hrl/state", LATCHED)
MARKERS = Topic(MarkerArray, "hrl/markers", LATCHED)
TEAM = Topic(
    DiagnosticArray, "/hrl/team", QoSProfile(depth=100, durability=DurabilityPolicy.TRANSIENT_LOCAL)
)
RUN = Topic(String, "hrl/run", LATCHED)
RECORDING = Topic(String, "hrl/recording", LATCHED)
SKILL_BEAT = Topic(Empty, "hrl/heartbeat/skill", BEST_EFFORT)
WATCHDOG_BEAT = Topic(Empty, "hrl/heartbeat/watchdog", BEST_EFFORT)
PLANNER_BEAT = Topic(Bool, "hrl/heartbeat/planner", BEST_EFFORT)
WATCHED = Topic(Float64MultiArray, "hrl/watched", BEST_EFFORT)

# Those of ros2_control's topic-based hardware.
HARDWARE_STATES = Topic(JointState, "robot_joint_states")
HARDWARE_COMMANDS = Topic(JointState, "robot_joint_commands", BEST_EFFORT)

RESET = "simulator/reset"
PAUSE = "simulator/pause"
NEXT_TRIAL = "hrl/next_trial"


def with_info(callback: Callable[[Any, Any], None]) -> Callable[..., None]:
    """Most executors pass a message and its info as two arguments, and EventsExecutor as a pair."""

    @wraps(callback)
    def either(*given: Any) -> None:
        callback(*(given if len(given) == 2 else given[0]))

    return either


class RobotTopics:
    """Those that a task file names."""

    def __init__(self, config: Config) -> None:
        names = config.topics
        self.joint_states = Topic(JointState, names.joint_states)
        self.imu = Topic(Imu, names.imu) if config.robot.imu_link else None
        self.object = Topic(PoseStamped, names.object) if config.scene.tracked else None
        self.wrench = Topic(WrenchStamped, names.wrench)
        felt = self.wrench if config.robot.wrench_link else None
        self.sensors = list(filter(None, (self.joint_states, self.imu, self.object, felt)))
        given = {each: usual_topic(each) for each in INTERFACES}
        given[interface_of(config)] = command_topic(config)
        self.inputs = {
            each: Topic(JointTrajectory if each == "trajectory" else Float64MultiArray, name)
            for each, name in given.items()
        }
        """Every topic on which the robot could be commanded, by interface."""
        self.commands = self.inputs[interface_of(config)]
