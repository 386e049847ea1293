"""Deciding, many times a second, whether a skill may go on commanding a robot in real time."""

import math
import time

from std_msgs.msg import Empty

from hrl_control.contract import SECOND, Observation
from hrl_control.nodes import topics
from hrl_control.nodes.base import TaskNode
from hrl_control.nodes.inspection import Inspection
from hrl_control.nodes.senses import Senses

WATCHDOG_SILENCE = 0.5  # s


class Guard:
    def __init__(self, node: TaskNode, senses: Senses) -> None:
        self._senses, self._timeout = senses, node.task.config.safety.timeout
        self._needs_watchdog = node.options.hardware != "simulator"
        self.inspection = Inspection(node, node.task, senses)
        self._watchdog, self._alive = -math.inf, time.monotonic()
        self._time: int | None = None
        self._beats = node.offer(topics.SKILL_BEAT)
        self._watchdog_topic = node.listen(topics.WATCHDOG_BEAT, self._on_watchdog).topic_name

    def obstacles(self) -> list[str]:
        return self.inspection.problems() + self._unwatched()

    def faults(self) -> list[str]:
        return self._senses.problems() + self._unwatched()

    def beat(self) -> None:
        self._beats.publish(Empty())
        self.alive()

    def alive(self) -> None:
        """Note that the watchdog has just had a sign of life, or needs none."""
        self._alive = time.monotonic()

    @property
    def overdue(self) -> bool:
        """Whether this process has stalled for so long that the watchdog takes over."""
        watched = self._alive - self._watchdog < WATCHDOG_SILENCE
        return watched and time.monotonic() - self._alive > self._timeout

    def clock_jumped(self, observation: Observation) -> bool:
        before, self._time = self._time, observation.time
        return before is not None and not 0 < self._time - before <= self._senses.patience * SECOND

    def _unwatched(self) -> list[str]:
        silent = self._needs_watchdog and time.monotonic() - self._watchdog > WATCHDOG_SILENCE
        return [f"no watchdog on {self._watchdog_topic}"] * silent

    def _on_watchdog(self, _: Empty) -> None:
        self._watchdog = time.monotonic()
