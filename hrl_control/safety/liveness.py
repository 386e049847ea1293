"""Who has been heard of lately, by a steady clock whose seconds the caller gives."""

import math
from enum import StrEnum

from hrl_control.core.contract import SECOND
from hrl_control.robots.robot import Robot
from hrl_control.safety.settings import SafetySettings

BEAT = 0.05  # s between the heartbeats of the planner and of the watchdog
SILENCE = 0.3  # s after which either is gone
CATCHING_UP = 0.02  # s after a stall of this process, in which news may still be in the queue


class Party(StrEnum):
    ROBOT = "robot"
    WATCHDOG = "watchdog"
    PLANNER = "planner"


def patience_of(robot: Robot, settings: SafetySettings) -> float:
    """Return the seconds after which readings are stale."""
    return max(settings.stale_after, 3 * robot.tick / SECOND)


class Liveness:
    def __init__(self, patience: float, timeout: float) -> None:
        self._limits = {Party.ROBOT: patience, Party.WATCHDOG: SILENCE, Party.PLANNER: SILENCE}
        self._timeout, self._heard = timeout, dict.fromkeys(Party, -math.inf)
        self._polled = self._stalled = self._spoke = -math.inf
        self._stamp: int | None = None

    def hear(self, party: Party, now: float) -> None:
        self._heard[party] = now

    def forget(self, party: Party) -> None:
        self._heard[party] = -math.inf

    def silence(self, party: Party, now: float) -> float:
        return now - self._heard[party]

    def is_silent(self, party: Party, now: float) -> bool:
        return now - self._heard[party] > self._limits[party]

    def clock_jumped(self, stamp: int, now: float) -> bool:
        """Hear of an observation. Is it before the last, or further on than the steady clock?"""
        before, self._stamp, waited = self._stamp, stamp, self.silence(Party.ROBOT, now)
        self.hear(Party.ROBOT, now)
        step = 0 if before is None else (stamp - before) / SECOND
        return step < 0 or step - waited > self._limits[Party.ROBOT]

    def is_current(self, now: float) -> bool:
        """Whether this process has kept up with its messages. Ask many times a second."""
        if now - self._polled > self._timeout / 2:
            self._stalled = now
        self._polled = now
        return now - self._stalled > CATCHING_UP

    def spoke(self, now: float) -> None:
        """Note that the watchdog has just had a sign of life."""
        self._spoke = now

    def is_overdue(self, now: float) -> bool:
        """Whether this process has stalled for so long that the watchdog takes over."""
        watched = self._spoke - self._heard[Party.WATCHDOG] < SILENCE
        return watched and now - self._spoke > self._timeout
