"""A primitive under way."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from hrl_control.core.contract import Vector
from hrl_control.core.errors import UserError
from hrl_control.primitives import checks
from hrl_control.primitives.dynamics import (
    CLOSE,
    DONE,
    DURATION,
    PERIODIC,
    PHASE,
    advance,
    integrate,
)

MAX_VALUES = 20_000_000  # positions in a roll-out
COUPLED_STEP = 0.005  # s, the longest over which a coupling is held

Coupling = Callable[[Vector, Vector, Vector], Vector]
"""From position, velocity and the uncoupled acceleration to an acceleration to add."""


class State(NamedTuple):
    position: Vector
    velocity: Vector
    acceleration: Vector


class Rollout(NamedTuple):
    """Arrays with one row a sample."""

    t: Vector
    position: Vector
    velocity: Vector
    acceleration: Vector


class Motion:
    """Made by a primitive's `begin`. `goal`, `speed` and `max_lag` may change between steps."""

    speed = 1.0
    """A factor on the pace of the phase. 0 pauses."""
    max_lag = 0.1
    """The phase slows once a measured position is half this far behind, and waits at all of it."""

    def __init__(
        self,
        reference: Callable[[Vector], Vector],
        start: Vector,
        goal: Vector,
        duration: float,
        velocity: ArrayLike | None,
        coupling: Coupling | None,
        periodic: bool = False,
    ) -> None:
        """`reference` gives the polynomial pieces of the path to a goal."""
        self._reference, self._coupling = reference, coupling
        self._push = np.zeros(len(start))
        self._state = np.array([start, checks.point(velocity, self._push, "velocity"), self._push])
        self._deviation = np.zeros((2, len(start)))
        self._clock = np.array([0, 1, checks.positive(duration, "duration"), periodic, 0, 0])
        self._goal = np.empty(0)
        self._aim(goal)
        extent = np.abs(self._pieces[..., 0] - goal).max()
        self._clock[CLOSE] = 1e-4 * extent + 1e-12

    @property
    def phase(self) -> float:
        return float(self._clock[PHASE])

    @property
    def done(self) -> bool:
        """Whether it is at rest at the goal."""
        return bool(self._clock[DONE])

    @property
    def goal(self) -> Vector:
        return self._goal

    @goal.setter
    def goal(self, goal: ArrayLike) -> None:
        self._aim(checks.point(goal, self._goal, "goal"))

    def step(self, dt: float, measured: ArrayLike | None = None) -> State:
        """Advance by `dt` seconds, waiting for the robot if given its measured position."""
        speed = self.speed
        if not (0 <= dt < math.inf and 0 <= speed < math.inf):
            raise UserError(f"dt and speed must be finite and at least 0, not {dt} and {speed}")
        if measured is not None:
            speed *= min(max(2 - 2 * self._lag(measured) / self.max_lag, 0), 1)
        self._advance(dt, speed)
        return State(*self._outward(self._state.copy()))

    def run(self, dt: float, seconds: float | None = None) -> Rollout:
        """Sample it every `dt` from now: for `seconds`, or until it rests, or for one cycle."""
        duration = self._clock[DURATION] / checks.positive(self.speed, "speed")
        settle = seconds is None and not self._clock[PERIODIC]
        seconds = (1 - self.phase) * duration if seconds is None else seconds
        count = seconds / checks.positive(dt, "dt")
        if count * len(self._push) > MAX_VALUES:
            raise UserError(
                f"a roll-out holds at most {MAX_VALUES} positions, and {seconds:g} s in steps of "
                f"{dt:g} s has {count * len(self._push):.0f}; sample it less often"
            )
        t = np.arange(max(math.ceil(count - 1e-6), seconds > 0) + 1) * float(dt)
        t[-1] = seconds
        parts = [self._sample(np.diff(t, prepend=0))]
        while settle and not self.done and (len(parts) - 1) * dt < 2 * duration:
            parts.append(self._sample(np.full(1, float(dt))))
        t = np.append(t, seconds + dt * np.arange(1, len(parts)))
        return Rollout(t, *self._outward(np.hstack(parts) if len(parts) > 1 else parts[0]))

    def _advance(self, dt: float, speed: float) -> None:
        parts = max(math.ceil(dt / COUPLED_STEP - 1e-9), 1) if self._coupling else 1
        for _ in range(parts):
            state, self._state = self._state, np.empty(self._state.shape)
            if self._coupling:
                push = self._coupling(state[0], state[1], state[2] - self._push)
                self._push = checks.point(push, self._push, "the coupling")
            clock, deviation = self._clock, self._deviation
            advance(self._pieces, clock, deviation, dt / parts, speed, self._push, self._state)

    def _sample(self, steps: Vector) -> Vector:
        states = np.empty((3, len(steps), len(self._push)))
        if self._coupling:
            for row, dt in enumerate(steps.tolist()):
                self._advance(dt, self.speed)
                states[:, row] = self._state
        else:
            integrate(self._pieces, self._clock, self._deviation, steps, float(self.speed), states)
            self._state = states[:, -1].copy()
        return states

    def _aim(self, goal: Vector) -> None:
        """Change the reference, and leave position and velocity as they are."""
        if np.array_equal(goal, self._goal):
            return
        self._goal, self._pieces = goal, self._reference(goal)
        on_path, still = np.empty((3, len(goal))), np.zeros((2, len(goal)))
        advance(self._pieces, self._clock.copy(), still, 0.0, float(self.speed), still[0], on_path)
        self._deviation, self._clock[DONE] = self._state[:2] - on_path[:2], False

    def _lag(self, measured: ArrayLike) -> float:
        return math.dist(checks.point(measured, self._push, "measured"), self._state[0])

    def _outward(self, states: Vector) -> tuple[Vector, Vector, Vector]:
        return states[0], states[1], states[2]
