"""A joint trajectory, and the curve that ros2_control's joint_trajectory_controller makes of it."""

import math
from typing import NamedTuple, Self

import numpy as np
from scipy.interpolate import BPoly

from hrl_control.core.contract import Vector

SPACING, MAX_SAMPLES = 0.01, 2000  # s between the samples of a trajectory, and their number


class Trajectory(NamedTuple):
    times: Vector  # s from its start, rising strictly
    states: Vector  # shaped (1 to 3, points, joints): positions, velocities, accelerations

    def starting_from(self, state: Vector, time: float = 0.0) -> Self:
        """Put a position and a velocity in front, unless the first point is already due."""
        if self.times[0] <= time:
            return self
        first = np.vstack([state, np.zeros(state.shape[1])])[: len(self.states), None]
        return type(self)(np.r_[time, self.times], np.concatenate([first, self.states], axis=1))

    def curve(self) -> BPoly:
        """Return linear, cubic or quintic pieces, for one, two or three orders of state."""
        orders, spans = len(self.states), np.diff(self.times)[:, None]
        degree = 2 * orders - 1

        def control(point: int, states: Vector, span: Vector) -> Vector:
            shares = (math.comb(point, k) / math.perm(degree, k) for k in range(point + 1))
            return np.sum([share * span**k * states[k] for k, share in enumerate(shares)], axis=0)

        before = [control(point, self.states[:, :-1], spans) for point in range(orders)]
        after = [control(point, self.states[:, 1:], -spans) for point in range(orders)]
        return BPoly(np.array(before + after[::-1]), self.times)


Command = list[float] | Trajectory | None
"""One value a joint, or a trajectory, or None to leave the last trajectory in force."""


class Setpoints:
    """Where a trajectory wants the joints at each time. It holds its last point for ever."""

    def __init__(self, trajectory: Trajectory) -> None:
        self.end, self._last = float(trajectory.times[-1]), trajectory.states[0, -1]
        self._curve = trajectory.curve() if len(trajectory.times) > 1 else None

    def __call__(self, seconds: float) -> Vector:
        return (
            self._curve(max(seconds, self._curve.x[0]))
            if self._curve and seconds < self.end
            else self._last
        )

    def sampled(self) -> tuple[Vector, Vector]:
        """Return even times from 0 to its end, and a row of set-points for each."""
        times = np.linspace(0, self.end, min(round(self.end / SPACING), MAX_SAMPLES) + 2)
        if not self._curve:
            return times, np.tile(self._last, (len(times), 1))
        return times, self._curve(np.maximum(times, self._curve.x[0]))
