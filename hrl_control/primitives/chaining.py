"""Several primitives as one motion."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from hrl_control.core.errors import UserError
from hrl_control.primitives.motion import Rollout
from hrl_control.primitives.primitive import Primitive


def chain(
    primitives: Sequence[Primitive],
    dt: float = 0.001,
    start: ArrayLike | None = None,
    goals: Sequence[ArrayLike | None] | None = None,
    overlap: float = 0.0,
) -> Rollout:
    """Start each primitive with the position and velocity at which the one before is left.

    That is at its end, or `overlap` seconds earlier, which rounds the corner without stopping.
    """
    goals = [None] * len(primitives) if goals is None else goals
    if not primitives or len(goals) != len(primitives):
        raise UserError(f"{len(primitives)} primitives cannot be chained to {len(goals)} goals")
    if not 0 <= overlap < min(each.duration for each in primitives):
        raise UserError(f"overlap must be from 0 to below the shortest duration, not {overlap}")
    parts: list[Rollout] = []
    velocity = None
    for number, (primitive, goal) in enumerate(zip(primitives, goals, strict=True), 1):
        seconds = primitive.duration - overlap if overlap and number < len(primitives) else None
        part = primitive.begin(start, goal, velocity=velocity).run(dt, seconds)
        start, velocity = part.position[-1], part.velocity[-1]
        if parts:
            part = Rollout(part.t[1:] + parts[-1].t[-1], *(rows[1:] for rows in part[1:]))
        parts.append(part)
    return Rollout(*map(np.concatenate, zip(*parts, strict=True)))
