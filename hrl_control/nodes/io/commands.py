"""Publishing commands to ros2_control, or to the simulator."""

from typing import Any

from std_msgs.msg import Float64MultiArray

from hrl_control.bags.cdr import labelled_array
from hrl_control.nodes.base import TaskNode
from hrl_control.nodes.io import topics
from hrl_control.nodes.io.messages import pack
from hrl_control.nodes.io.trajectories import pack_trajectory
from hrl_control.robots.trajectory import Command, Trajectory

STOP, PROOF = "stop", "proof"
"""What follows the sender's name in the label of a command that is not a skill's own."""


def label_of(message: Any) -> str:
    """ros2_control ignores it: an array's is that of its layout, and a trajectory's its frame."""
    if isinstance(message, Float64MultiArray):
        return message.layout.dim[0].label if message.layout.dim else ""
    return message.header.frame_id


class CommandPublisher:
    """In lock-step, each tick gets exactly one message, labelled with the tick's time."""

    def __init__(self, node: TaskNode) -> None:
        self._names, self._lock_step = node.task.robot.names, node.options.lock_step
        self._name = node.get_name()
        self._events, self._logger = node.offer(topics.SAFETY), node.get_logger()
        self._arrays = self._commands = node.offer(node.topics.commands)
        if self._lock_step and node.topics.commands.type is not Float64MultiArray:
            self._arrays = node.offer(node.topics.inputs["position"])

    def send(self, command: Command, tick: int = 0, kind: str = "") -> None:
        label = str(tick) if self._lock_step else f"{self._name} {kind}".rstrip()
        if isinstance(command, Trajectory):
            message = pack_trajectory(command, self._names)
            message.header.frame_id = label
            self._commands.publish(message)
        elif command or self._lock_step:
            self._arrays.publish(labelled_array(label, command or ()))

    def report_stop(self, reason: str, time: int) -> None:
        self._events.publish(pack(self._name, reason, {}, time))
        self._logger.error(f"The robot is stopped: {reason}.")
