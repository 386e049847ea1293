"""Obstacle avoidance as a coupling term.

For the distance d to each obstacle, it adds the least outward acceleration that keeps

    d̈ ≥ -2k ḋ - k² d

So a motion that would not come near is left as it is, and no motion gets in.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import ArrayLike

from hrl_control.core.contract import Vector
from hrl_control.core.errors import UserError
from hrl_control.primitives import checks


class Obstacle(NamedTuple):
    """All points within `radius` of an axis-aligned box. Without a `size`, that is a ball."""

    centre: ArrayLike
    radius: float = 0.0
    size: ArrayLike | None = None


class Avoidance:
    """A coupling for a motion's first axes, as many as a centre has. `response` is k in 1/s."""

    def __init__(self, obstacles: Sequence[Obstacle], response: float = 20.0) -> None:
        self._response = checks.positive(response, "response")
        zero = np.zeros(np.size(obstacles[0].centre) if obstacles else 0)
        shape = len(obstacles), len(zero)
        self._centres = np.reshape(
            [checks.point(o.centre, zero, "centre") for o in obstacles], shape
        )
        self._halves = np.reshape(
            [checks.point(o.size, zero, "size") / 2 for o in obstacles], shape
        )
        self._radii = np.array([each.radius for each in obstacles], dtype=float)
        if not ((self._halves >= 0).all() and (self._radii >= 0).all()):
            raise UserError("an obstacle's size and radius must be at least 0")

    def __call__(self, position: Vector, velocity: Vector, acceleration: Vector) -> Vector:
        if len(position) < self._centres.shape[1]:
            raise UserError(f"the obstacles have more axes than the motion's {len(position)}")
        shapes = self._centres, self._halves, self._radii
        return _push(*shapes, self._response, position, velocity, acceleration)


@njit(cache=True)
def _push(
    centres: Vector,
    halves: Vector,
    radii: Vector,
    response: float,
    position: Vector,
    velocity: Vector,
    acceleration: Vector,
) -> Vector:
    axes = centres.shape[1]
    push, normal = np.zeros(len(position)), np.empty(axes)
    for i in range(len(radii)):
        distance = _distance(centres[i], halves[i], position, normal) - radii[i]
        needed = -(response**2) * distance
        for k in range(axes):
            needed -= normal[k] * (2 * response * velocity[k] + acceleration[k] + push[k])
        if needed > 0:
            push[:axes] += needed * normal
            if not halves[i].any():
                push[:axes] += needed * _sideways(normal, velocity[:axes])
    return push


@njit(cache=True)
def _distance(centre: Vector, half: Vector, position: Vector, normal: Vector) -> float:
    """Return the signed distance from a box, and put the outward direction in `normal`."""
    squared, nearest, depth = 0.0, 0, -np.inf
    for k in range(len(centre)):
        offset = position[k] - centre[k]
        gap = abs(offset) - half[k]
        normal[k] = math.copysign(max(gap, 0.0), offset)
        squared += normal[k] ** 2
        if gap > depth:
            nearest, depth = k, gap
    if squared:
        normal /= math.sqrt(squared)
        return math.sqrt(squared)
    normal[nearest] = math.copysign(1.0, position[nearest] - centre[nearest])
    return depth


@njit(cache=True)
def _sideways(normal: Vector, velocity: Vector) -> Vector:
    """Steer round a ball, the more the straighter it is approached, or the motion would stall."""
    inwards = -(normal * velocity).sum()
    along = velocity + inwards * normal
    if inwards <= 0 or len(normal) == 1:
        return np.zeros(len(normal))
    if (along**2).sum() < 1e-12 * inwards**2:
        axis = np.argmin(np.abs(normal))
        along = -normal[axis] * normal
        along[axis] += 1
    return along / math.sqrt((along**2).sum()) * inwards**2 / (velocity**2).sum()
