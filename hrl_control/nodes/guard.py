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
        self._seen: tuple[float, float] | None = None  # an observation's stamp, and when it came
        self._polled = time.monotonic()
        self._beats = node.offer(topics.SKILL_BEAT)
        self._watchdog_topic = node.listen(topics.WATCHDOG_BEAT, self._on_watchdog).topic_name

    def obstacles(self) -> list[str]:
        return self.inspection.problems() + self._unwatched()

    def faults(self) -> list[str]:
        """After a stall of this process, the news that it misses may still be in the queue."""
        before, self._polled = self._polled, time.monotonic()
        stalled = self._polled - before > self._senses.patience / 2
        return [] if stalled else self._senses.problems() + self._unwatched()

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
        """Whether its stamp is before the last, or further on than the wall clock."""
        before, self._seen = self._seen, (observation.time / SECOND, time.monotonic())
        stamp, arrival = before or self._seen
        step, waited = self._seen[0] - stamp, self._seen[1] - arrival
        return step < 0 or step - waited > self._senses.patience

    @property
    def delay(self) -> int:
        """The nanoseconds since the last observation came."""
        return round((time.monotonic() - self._seen[1]) * SECOND) if self._seen else 0

    def _unwatched(self) -> list[str]:
        silent = self._needs_watchdog and time.monotonic() - self._watchdog > WATCHDOG_SILENCE
        return [f"no watchdog on {self._watchdog_topic}"] * silent

    def _on_watchdog(self, _: Empty) -> None:
        self._watchdog = time.monotonic()
