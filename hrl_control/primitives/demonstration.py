"""A recorded movement, and choosing the part of it to learn from."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from hrl_control.core.contract import Vector
from hrl_control.core.errors import UserError, unknown
from hrl_control.primitives import checks
from hrl_control.primitives.primitive import Primitive

MAX_SAMPLES = 50_000  # that a fit uses: fifty for each of the most weights
CHECK_STEPS = 4000, 20_000  # the fewest and the most in the roll-out that a fit is compared with


class Demonstration(NamedTuple):
    t: Vector  # s, from 0
    position: Vector  # shaped (samples, axes)
    names: tuple[str, ...]
    pose: bool = False  # whether the last four axes are a quaternion x, y, z, w

    def between(self, begin: float, end: float) -> Self:
        """Return the samples from `begin` to `end` seconds."""
        inside = slice(*np.searchsorted(self.t, [begin - 1e-6, end + 1e-6]))
        if (count := len(self.t[inside])) < checks.MIN_ROWS:
            raise UserError(
                f"only {count} rows lie from {begin:g} to {end:g} s; the recording runs from 0 to "
                f"{self.t[-1]:g} s, and {checks.MIN_ROWS} rows are needed"
            )
        return self._replace(t=self.t[inside] - self.t[inside][0], position=self.position[inside])

    def trimmed(self) -> Self:
        """Return it without the time before it first moves and after it last does."""
        position, t = self.position, self.t
        noise = np.median(np.linalg.norm(np.diff(position, 2, axis=0), axis=1))
        idle = min(max(0.001 * extent(position), 4 * noise), 0.1 * extent(position))
        if not idle:
            raise UserError("nothing moves in it, so trimming would leave nothing")
        first = t[np.argmax(np.linalg.norm(position - position[0], axis=1) > idle) - 1]
        last = t[::-1][np.argmax(np.linalg.norm(position[::-1] - position[-1], axis=1) > idle) - 1]
        margin = 0.04 * (last - first)  # for the slow first and last part of the movement
        return self.between(first - margin, last + margin)

    def thinned(self) -> Self:
        """Return at most `MAX_SAMPLES`, unevenly spaced so that no rhythm is aliased."""
        if len(self.t) <= MAX_SAMPLES:
            return self
        places = np.arange(MAX_SAMPLES - 2)
        jittered = (places + places * math.sqrt(2) % 1) * len(self.t) / len(places)
        rows = np.unique(np.r_[0, jittered.astype(int), len(self.t) - 1])
        return self._replace(t=self.t[rows], position=self.position[rows])

    def select(self, names: Sequence[str]) -> Self:
        columns = [find(name, self.names, "axis") for name in names]
        return self._replace(position=self.position[:, columns], names=tuple(names))

    def reproduced_by(self, primitive: Primitive, periodic: bool = False) -> Vector:
        """Return the primitive's positions at these times, given this start, goal and duration."""
        ends = self.position[0], self.position[-1], self.t[-1]
        motion = primitive.begin() if periodic else primitive.begin(*ends)
        seconds = primitive.duration if periodic else self.t[-1]
        rollout = motion.run(seconds / np.clip(4 * len(self.t), *CHECK_STEPS), seconds)
        t = self.t % seconds if periodic else self.t
        return np.column_stack([np.interp(t, rollout.t, axis) for axis in rollout.position.T])


def extent(position: Vector) -> float:
    """Return the diagonal of a path's bounding box."""
    return float(np.linalg.norm(np.ptp(position, axis=0)))


def find(name: str, names: Sequence[str], kind: str) -> int:
    """Return a name's place, whatever its letter case if no name is spelt exactly so."""
    places = [i for i, each in enumerate(names) if each == name]
    places = places or [i for i, each in enumerate(names) if each.lower() == name.lower()]
    if not places:
        raise unknown(kind, name, names)
    if len(places) > 1:
        raise UserError(f"{len(places)} columns are named '{name}'; rename all but one")
    return places[0]
