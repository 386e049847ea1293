"""Looking for a running robot, for `hrl check`."""

import time
from contextlib import ExitStack
from typing import TYPE_CHECKING

import rclpy

from hrl_control.nodes.bringup.context import TIMEOUT, visiting

if TYPE_CHECKING:
    from hrl_control.tasks.task import Task

DISCOVERY = 3.1  # s. If its first announcements are missed, Fast DDS sends the next after 3 s.


class Visit(ExitStack):
    """Discovery goes on in the background from the moment that it is made."""

    def __init__(self, namespace: str) -> None:
        super().__init__()
        self._node = self.enter_context(visiting(namespace))
        self._discovered = time.monotonic() + DISCOVERY

    def problems(self, task: "Task") -> list[str] | None:
        """Return what would keep the task from starting, or None if no robot is running."""
        from hrl_control.nodes.io.inspection import Inspection  # noqa: PLC0415
        from hrl_control.nodes.io.subscriptions import Subscriptions  # noqa: PLC0415

        node = self._node
        inspection = Inspection(node, task, Subscriptions(node, task))
        node.create_timer(0.25, inspection.ask)
        while time.monotonic() < self._discovered:
            rclpy.spin_once(node, timeout_sec=0.05)
        if not any(
            "sensor_msgs/msg/JointState" in types and node.count_publishers(name)
            for name, types in node.get_topic_names_and_types()
        ):
            return None
        end = time.monotonic() + TIMEOUT
        while (problems := inspection.problems()) and time.monotonic() < end:
            rclpy.spin_once(node, timeout_sec=0.05)
        return problems
