"""The watchdog node. ros2_control keeps a dead publisher's last command in force for ever."""

import math
import time
from contextlib import suppress
from typing import Any

from rclpy.qos import QoSProfile
from std_msgs.msg import Empty, Float64MultiArray

from hrl_control.contract import Observation
from hrl_control.nodes import topics
from hrl_control.nodes.base import TaskNode
from hrl_control.nodes.commanding import Commanding, label_of
from hrl_control.nodes.senses import Senses
from hrl_control.nodes.trajectories import unpack_trajectory

POLL = 0.005  # s
BEAT = 0.05  # s


class WatchdogNode(TaskNode):
    """Stops and holds the robot when the skill that commands it falls silent, until one is back."""

    def __init__(self, *args: Any) -> None:
        super().__init__("watchdog", *args)
        self._senses = Senses(self, self.task, self._on_observation, joints_only=True)
        self._commands = Commanding(self)
        self._heard = self._polled = time.monotonic()
        self._stopping: float | None = None  # since when the skill has been holding the robot
        # Reliably, since a trajectory is sent only once.
        self.listen(self.topics.commands, self._on_command, QoSProfile(depth=10))
        self.listen(topics.SKILL_BEAT, self._on_beat)
        self.every(POLL, self._poll)
        beat = self.offer(topics.WATCHDOG_BEAT)
        self.every(BEAT, lambda: beat.publish(Empty()))

    @property
    def settled(self) -> bool:
        return self._commands.stopped or not (self._commands.braking or self._commands.moving)

    def close(self) -> None:
        if self._commands.braking:
            self._commands.brake(None)
        super().close()

    def _on_beat(self, _: Empty) -> None:
        self._heard = time.monotonic()

    def _on_command(self, message: Any) -> None:
        sender, _, stop = label_of(message).partition(" ")
        if sender != self.task.config.skill:
            return
        self._heard = time.monotonic()
        self._stopping = (self._stopping or self._heard) if stop else None
        if isinstance(message, Float64MultiArray):
            if len(message.data) == len(self.task.robot.names) and math.isfinite(sum(message.data)):
                self._commands.note(message.data.tolist())
        else:
            with suppress(ValueError):  # The controller drops it too.
                self._commands.note(unpack_trajectory(message, self.task.robot.names, 0))

    def _on_observation(self, observation: Observation) -> None:
        if self._commands.braking:
            self._commands.brake(observation)

    def _poll(self) -> None:
        now, timeout = time.monotonic(), self.task.config.safety.timeout
        stalled, self._polled = now - self._polled > timeout / 2, now
        if self._commands.braking:
            if not self._senses.fresh:
                self._commands.brake(None)
        elif self._commands.moving and now - self._heard > timeout and not stalled:
            # After a stall of its own, the skill's heartbeats would still be in the queue.
            self._commands.brake(self._senses.fresh, self._heard - (self._stopping or self._heard))
            if not self._stopping:
                reason = f"{self.task.config.skill} was silent for {now - self._heard:.2f} s"
                self._commands.report_stop(reason, self._senses.time)
