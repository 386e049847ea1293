"""The point-to-point primitive."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from hrl_control.core.contract import Vector
from hrl_control.primitives import checks
from hrl_control.primitives.basis import basis_of, minimum_jerk
from hrl_control.primitives.motion import Coupling, Motion
from hrl_control.primitives.primitive import Primitive

MAX_STRETCH = 4


class DMP(Primitive):
    """Goes from rest at its start to rest at its goal, in exactly its duration.

    A new start shifts the path. What then remains to a new goal is added in step with the axis's
    own travel, which scales a one-way movement and keeps a bump. Beyond `MAX_STRETCH` times that
    travel, the rest is added at minimum jerk, so an axis that barely moved amplifies no noise.
    """

    def __init__(
        self,
        weights: Vector,
        start: Vector,
        goal: Vector,
        duration: float,
        names: Sequence[str] | None = None,
    ) -> None:
        self.weights, self.start, self.goal, self.duration = weights, start, goal, duration
        self.names = checks.axis_names(names, len(start))
        basis, controls = basis_of(len(weights)), np.vstack([start, weights, goal])
        travel = np.abs(np.diff(controls, axis=0, prepend=[start])).cumsum(axis=0)
        self._stretch = MAX_STRETCH * travel[-1]
        own = travel / np.where(travel[-1] > 0, travel[-1], 1)
        smooth = np.r_[0, minimum_jerk(basis.centres), 1][:, None]
        pieces, axes = basis.pieces(np.hstack([controls, own, smooth])), len(start)
        self._path, self._own, self._smooth = np.split(pieces, [axes, 2 * axes], axis=1)

    @classmethod
    def fit(cls, t: Any, y: Any, n_weights: int = 30, names: Sequence[str] | None = None) -> Self:
        """Fit positions `y`, shaped (samples, axes), at times `t`. Lists of each are averaged."""
        basis = basis_of(n_weights)
        fits = [
            (basis.fit(times / times[-1], positions), positions[0], positions[-1], times[-1])
            for times, positions in checks.demonstrations(t, y)
        ]
        means: Any = (sum(each) / len(fits) for each in zip(*fits, strict=True))
        weights, start, goal, duration = means
        return cls(weights, start, goal, float(duration), names)

    @classmethod
    def straight(cls, start: Vector, goal: Vector, duration: float) -> Self:
        """Return the minimum-jerk line."""
        return cls(np.array([start, goal]), start, goal, duration)

    def mapped(self, matrix: Vector, offset: Vector) -> Self:
        """Return it with every position y changed to matrix @ y + offset."""
        controls = np.vstack([self.start, self.weights, self.goal]) @ matrix.T + offset
        return type(self)(controls[1:-1], controls[0], controls[-1], self.duration)

    def begin(
        self,
        start: ArrayLike | None = None,
        goal: ArrayLike | None = None,
        duration: float | None = None,
        *,
        velocity: ArrayLike | None = None,
        coupling: Coupling | None = None,
    ) -> Motion:
        first = checks.point(start, self.start, "start")
        return Motion(
            lambda goal: self.reference(first, goal),
            first,
            checks.point(goal, self.goal, "goal"),
            self.duration if duration is None else duration,
            velocity,
            coupling,
        )

    def reference(self, start: Vector, goal: Vector) -> Vector:
        """Return the polynomial pieces of the path from `start` to `goal`."""
        change = (goal - self.goal) - (start - self.start)
        scaled = np.minimum(np.maximum(change, -self._stretch), self._stretch)
        pieces = self._path + self._own * scaled[:, None]
        pieces += self._smooth * (change - scaled)[:, None]
        pieces[..., 0] += start - self.start
        return pieces
