"""The watchdog node. ros2_control keeps a dead publisher's last command in force for ever."""

import math
import time
from contextlib import suppress
from typing import Any

from rclpy.qos import QoSProfile
from std_msgs.msg import Empty, Float64MultiArray

from hrl_control.bags.cdr import labelled_array
from hrl_control.core.contract import Observation
from hrl_control.nodes.base import TaskNode
from hrl_control.nodes.bringup.priority import WATCHDOG
from hrl_control.nodes.io import topics
from hrl_control.nodes.io.commands import PROOF, STOP, CommandPublisher, label_of
from hrl_control.nodes.io.subscriptions import Subscriptions
from hrl_control.nodes.io.trajectories import unpack_trajectory
from hrl_control.safety.liveness import BEAT
from hrl_control.safety.watchdog import Watchdog
from hrl_control.skills.catalogue import build_monitor

POLL = 0.005  # s


class WatchdogNode(TaskNode):
    """Stops and holds the robot when the skill that commands it falls silent, until one is back."""

    priority = WATCHDOG
    _ending = False

    def __init__(self, *args: Any) -> None:
        super().__init__("watchdog", *args)
        task = self.task
        monitor = build_monitor(task, task.gate(), self.options.hardware)
        self._watchdog = Watchdog(monitor, task.config.safety.timeout)
        self._sensors = Subscriptions(self, task, self._on_observation, joints_only=True)
        self._commands, self._proving = CommandPublisher(self), False
        # Reliably, since a trajectory is sent only once.
        self.listen(self.topics.commands, self._on_command, QoSProfile(depth=10))
        self.listen(topics.SKILL_BEAT, lambda _: self._watchdog.hear(time.monotonic()))
        self._beats, self._echoes = self.offer(topics.WATCHDOG_BEAT), self.offer(topics.WATCHED)
        self.every(POLL, self._poll)
        self.every(BEAT, self._beat)

    @property
    def settled(self) -> bool:
        return self._watchdog.settled

    def wind_down(self) -> None:
        self._ending = True

    def close(self) -> None:
        if self._watchdog.holds:
            self._commands.send(self._watchdog.monitor.parting(), kind=STOP)
        super().close()

    def _beat(self) -> None:
        self._beats.publish(Empty())
        command = self._watchdog.monitor.observer.command
        if command is not None and (self._proving or self._watchdog.holds):
            label = STOP if self._watchdog.holds else PROOF
            self._echoes.publish(labelled_array(label, command.tolist()))

    def _on_command(self, message: Any) -> None:
        sender, _, kind = label_of(message).partition(" ")
        if sender != self.task.config.skill:
            return
        names, command = self.task.robot.names, None
        if not isinstance(message, Float64MultiArray):
            with suppress(ValueError):  # The controller drops it too.
                command = unpack_trajectory(message, names, 0)
        elif len(message.data) == len(names) and math.isfinite(sum(message.data)):
            command = message.data.tolist()
        proven, self._proving = self._proving and kind != PROOF, kind == PROOF
        self._watchdog.note(command, time.monotonic(), stops=kind == STOP, proven=proven)

    def _on_observation(self, observation: Observation) -> None:
        self._send(self._watchdog.observe(observation, now := time.monotonic()), now)

    def _poll(self) -> None:
        command, silence = self._watchdog.poll(now := time.monotonic())
        self._send(command, now)
        if silence and not self._ending:  # At the end of a run, the skill may simply go first.
            reason = f"{self.task.config.skill} was silent for {silence:.2f} s"
            self._commands.report_stop(reason, self._sensors.time)

    def _send(self, command: Any, decided: float) -> None:
        if time.monotonic() - decided < self.task.config.safety.timeout:  # or it froze just now
            self._commands.send(command, kind=STOP)
