"""Publishing commands to ros2_control, or to the simulator, and stopping the robot."""

import time
from typing import Any

from std_msgs.msg import Float64MultiArray

from hrl_control.cdr import labelled_array
from hrl_control.contract import Observation
from hrl_control.nodes import topics
from hrl_control.nodes.base import TaskNode
from hrl_control.nodes.messages import pack
from hrl_control.nodes.trajectories import pack_trajectory
from hrl_control.robots.trajectory import Command, Trajectory
from hrl_control.safety.brake import Brake, is_still

REPEATS = 5  # of a stop command that does not change, since ros2_control subscribes best-effort
REMINDER = 10  # ticks between further repeats, until the robot has been seen at rest


def label_of(message: Any) -> str:
    """ros2_control ignores it: an array's is that of its layout, and a trajectory's its frame."""
    if isinstance(message, Float64MultiArray):
        return message.layout.dim[0].label if message.layout.dim else ""
    return message.header.frame_id


class Commanding:
    """In lock-step, each tick gets exactly one message, labelled with the tick's time."""

    in_force: Command
    _brake: Brake | None

    def __init__(self, node: TaskNode) -> None:
        self._task, self._lock_step = node.task, node.options.lock_step
        self._label = node.get_name()
        self._events, self._logger = node.offer(topics.SAFETY), node.get_logger()
        self._arrays = self._commands = node.offer(node.topics.commands)
        if self._lock_step and node.topics.commands.type is not Float64MultiArray:
            self._arrays = node.offer(node.topics.inputs["position"])
        self.forget()

    def send(self, command: Command, tick: int = 0) -> None:
        self.note(command)
        self._publish(command, str(tick) if self._lock_step else self._label)

    def note(self, command: Command) -> None:
        """Take a command to be in force from now."""
        if command:
            self.in_force, self._since, self._brake = command, time.monotonic(), None

    def forget(self) -> None:
        """Leave the robot to someone else."""
        self.in_force = self._brake = None

    @property
    def moving(self) -> bool:
        """Whether the command in force needs someone to watch over it."""
        if isinstance(self.in_force, Trajectory):
            return time.monotonic() - self._since < self.in_force.times[-1]
        return self.in_force is not None

    @property
    def braking(self) -> bool:
        return self._brake is not None

    @property
    def stopped(self) -> bool:
        """Whether the robot may be left alone."""
        return not self.in_force or bool(
            self._brake and self._brake.settled and self._sent >= REPEATS
        )

    def brake(self, observation: Observation | None, held: float = 0.0) -> None:
        """Stop and hold. Call it every tick, with None when there is no fresh observation.

        The command in force may be that of another node's stop, which has `held` for some seconds.
        """
        if not self.in_force:
            return
        if not self._brake:
            servo, age = self._task.config.controller, time.monotonic() - self._since
            gains = servo.stiffness, servo.damping
            self._brake, self._sent = Brake(self._task.robot, self.in_force, age, gains, held), 0
            self._stop: Command = None
            self._obeyed = False
        command = self._brake(observation)
        same = command is self._stop or (isinstance(command, list) and command == self._stop)
        self._sent, self._stop = self._sent + 1, command
        self._obeyed |= self._sent > REPEATS and is_still(observation)
        if self._sent <= REPEATS or not same or not (self._obeyed or self._sent % REMINDER):
            self._publish(command, f"{self._label} stop")

    def report_stop(self, reason: str, time: int) -> None:
        self._events.publish(pack(self._label, reason, {}, time))
        self._logger.error(f"The robot is stopped: {reason}.")

    def _publish(self, command: Command, label: str) -> None:
        if isinstance(command, Trajectory):
            message = pack_trajectory(command, self._task.robot.names)
            message.header.frame_id = label
            self._commands.publish(message)
        elif command or self._lock_step:
            self._arrays.publish(labelled_array(label, command or ()))
