"""Whether the running graph is fit to be commanded. Looking moves nothing."""

from collections import deque
from functools import partial
from typing import Any

from action_msgs.msg import GoalStatus, GoalStatusArray
from rcl_interfaces.srv import GetParameters
from rclpy.node import Node
from rclpy.parameter import parameter_value_to_python
from rclpy.task import Future

from hrl_control.nodes.bringup.ros2_control import mismatches
from hrl_control.nodes.io.subscriptions import Subscriptions
from hrl_control.nodes.io.topics import LATCHED, RobotTopics
from hrl_control.tasks.task import Task

OWN_NODES = ("controller", "dmp_executor", "watchdog", "recorder")
ASKED = ("joints", "interface_name", "command_interfaces", "allow_partial_joints_goal")
UNDER_WAY = GoalStatus.STATUS_ACCEPTED, GoalStatus.STATUS_EXECUTING, GoalStatus.STATUS_CANCELING
PAST_LIMIT = 0.01  # the share of a joint's range by which it may be found outside it


class Inspection:
    def __init__(self, node: Node, task: Task, sensors: Subscriptions) -> None:
        self._node, self._task, self._sensors = node, task, sensors
        topics = RobotTopics(task.config)
        self._inputs = [node.resolve_topic_name(each.name) for each in topics.inputs.values()]
        self._topic = node.resolve_topic_name(topics.commands.name)
        self._type = topics.commands.type.__name__
        self._controller = self._topic.rpartition("/")[0]
        self._client = node.create_client(GetParameters, f"{self._controller}/get_parameters")
        self._parameters: dict[str, Any] = {}
        self._requests: deque[Future] = deque()
        self._action, self._goals = f"{self._controller}/follow_joint_trajectory", False
        status = f"{self._action}/_action/status"
        self._statuses = node.create_subscription(GoalStatusArray, status, self._on_goals, LATCHED)

    def ask(self) -> None:
        """Request the controller's parameters. Call it again and again, while spinning."""
        while len(self._requests) > 10 * len(ASKED):
            self._client.remove_pending_request(self._requests.popleft())
        if not self._client.service_is_ready():
            self._parameters = {}
            return
        # One at a time, since a node that lacks one of several answers with none.
        for name in ASKED:
            self._requests.append(self._client.call_async(GetParameters.Request(names=[name])))
            self._requests[-1].add_done_callback(partial(self._on_reply, name))

    @property
    def unanswered(self) -> bool:
        exists = self._controller in self._listeners()
        return exists and len(self._parameters) < len(ASKED)

    def problems(self) -> list[str]:
        """Return all that speaks against starting now."""
        return [*self._sensors.problems(), *self._out_of_range(), *self._listener(), *self.rivals()]

    def rivals(self) -> list[str]:
        served = self._goals and self._statuses.get_publisher_count() > 0
        return [f"another program has a goal under way at {self._action}"] * served + [
            f"{_name(other)} also publishes {topic}; only one node may command a joint"
            for topic in self._inputs
            for other in self._node.get_publishers_info_by_topic(topic)
            if not self._is_own(other)
        ]

    def _on_goals(self, message: GoalStatusArray) -> None:
        self._goals = any(goal.status in UNDER_WAY for goal in message.status_list)

    def _on_reply(self, name: str, request: Future) -> None:
        if reply := request.result():
            self._parameters[name] = next(map(parameter_value_to_python, reply.values), None)

    def _out_of_range(self) -> list[str]:
        robot, seen = self._task.robot, self._sensors.latest
        return [
            f"'{name}' is at {at:.3g}, outside its limits {low:g} to {high:g}; move it inside"
            for name, at, low, high in zip(
                robot.names, seen.position if seen else (), robot.lower, robot.upper, strict=False
            )
            if max(low - at, at - high) > PAST_LIMIT * (high - low)
        ]

    def _listeners(self) -> set[str]:
        others = self._node.get_subscriptions_info_by_topic(self._topic)
        return {
            _name(each)
            for each in others
            if not self._is_own(each) and each.topic_type.endswith(f"/{self._type}")
        }

    def _listener(self) -> list[str]:
        if not (names := self._listeners()):
            return [f"no controller takes {self._type} on {self._topic}; check topics.commands"]
        if self._controller not in names:
            return []
        if self.unanswered:
            return [f"{self._controller} has not yet told its joints"]
        return mismatches(self._controller, self._parameters, self._task.config, self._task.robot)

    def _is_own(self, endpoint: Any) -> bool:
        unnamed = endpoint.node_name == "_NODE_NAME_UNKNOWN_"  # It is just coming or going.
        here = endpoint.node_namespace == self._node.get_namespace()
        return unnamed or (here and endpoint.node_name in OWN_NODES)


def _name(endpoint: Any) -> str:
    return f"{endpoint.node_namespace.rstrip('/')}/{endpoint.node_name}"
