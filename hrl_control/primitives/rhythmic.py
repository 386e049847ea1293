"""The primitive that repeats."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from hrl_control.core.contract import Vector
from hrl_control.core.errors import UserError
from hrl_control.primitives import checks
from hrl_control.primitives.basis import basis_of
from hrl_control.primitives.motion import Coupling, Motion
from hrl_control.primitives.primitive import Primitive


class RhythmicDMP(Primitive):
    """A cycle that draws in any start. Its duration is its period, and its goal its centre."""

    def __init__(
        self, weights: Vector, duration: float, names: Sequence[str] | None = None
    ) -> None:
        self.weights, self.duration, self.goal = weights, duration, weights.mean(axis=0)
        self.names = checks.axis_names(names, weights.shape[1])
        self._cycle = basis_of(len(weights), True).pieces(weights - self.goal)
        self.start = self.goal + self._cycle[0, :, 0]

    @classmethod
    def fit(
        cls,
        t: Any,
        y: Any,
        n_weights: int = 30,
        names: Sequence[str] | None = None,
        period: float | None = None,
    ) -> Self:
        """Fit any number of cycles of `period` seconds. Without it, each one is a cycle."""
        basis, weights, periods = basis_of(n_weights, True), [], []
        for times, positions in checks.demonstrations(t, y):
            periods.append(times[-1] if period is None else checks.positive(period, "period"))
            if times[-1] < 0.9 * periods[-1]:
                raise UserError(
                    f"{times[-1]:g} s of demonstration do not fill a period of {period}"
                )
            weights.append(basis.fit(times / periods[-1], positions))
        return cls(np.mean(weights, axis=0), float(np.mean(periods)), names)

    def scaled(self, amplitude: ArrayLike) -> Self:
        """Return it with the swing about its centre multiplied, by one factor or one an axis."""
        swing = (self.weights - self.goal) * np.asarray(amplitude, dtype=float)
        return type(self)(self.goal + swing, self.duration, self.names)

    def begin(
        self,
        start: ArrayLike | None = None,
        goal: ArrayLike | None = None,
        duration: float | None = None,
        *,
        velocity: ArrayLike | None = None,
        coupling: Coupling | None = None,
    ) -> Motion:
        """Given a start, it leaves from rest there. Otherwise it is on the cycle from the first."""
        centre = checks.point(goal, self.goal, "goal")
        period = checks.positive(self.duration if duration is None else duration, "duration")
        if start is None and velocity is None:
            velocity = self._cycle[0, :, 1] / period
        first = checks.point(start, centre + self._cycle[0, :, 0], "start")
        return Motion(self._about, first, centre, period, velocity, coupling, periodic=True)

    def _about(self, centre: Vector) -> Vector:
        pieces = self._cycle.copy()
        pieces[..., 0] += centre
        return pieces
