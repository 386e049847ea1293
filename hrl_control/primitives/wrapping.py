"""Angles that jump by a full turn where they pass ±π or 0."""

import math

import numpy as np

from hrl_control.core.contract import Vector
from hrl_control.core.errors import UserError

TURNS = math.tau, 360.0


def unwrapped(t: Vector, values: Vector, name: str, is_angle: bool = False) -> Vector:
    """Return the values without their wraps. `is_angle` says that they are known to be in rad.

    A jump is a wrap if what remains of it, less a full turn, is like the other steps. So a gripper
    that goes from 0 to 100 in one step is left alone.
    """
    for turn in TURNS[:1] if is_angle else TURNS:
        if not turn / 2 < np.ptp(values) <= 1.01 * turn or np.abs(values).max() > 1.01 * turn:
            continue
        steps = np.abs(np.diff(values))
        if not (jumps := steps > turn / 2).any():
            continue
        rests, spans = np.abs(turn - steps[jumps]), np.diff(t)
        gaps = np.maximum(spans[jumps] / (np.median(spans) or 1), 1)
        usual = steps[~jumps].max(initial=0)
        wraps = rests <= np.minimum(3 * usual * gaps + 0.01 * turn, 0.4 * turn)
        if wraps.all():
            return np.unwrap(values, period=turn)
        if wraps.any() or (is_angle and (rests < turn / 8).any()):
            row = np.flatnonzero(jumps)[np.argmin(wraps)]
            raise UserError(
                f"'{name}' jumps from {values[row]:g} to {values[row + 1]:g} at "
                f"{t[row + 1] - t[0]:g} s, which may be a wrap of the angle or a real step; "
                "unwrap it, or record it at a higher rate"
            )
    return values


def turn_between(first: Vector, other: Vector) -> float:
    """Return the full turn by which two recordings of an angle differ, if a wrap parts them."""
    for turn in TURNS:
        apart, middle = other[0] - first[0], (other[0] + first[0]) / 2
        at_wrap = min(abs(middle), abs(middle - turn / 2)) < 0.03 * turn
        small = max(np.abs(first).max(), np.abs(other).max()) < 2 * turn
        if at_wrap and small and abs(abs(apart) - turn) < 0.05 * turn:
            return math.copysign(turn, apart)
    return 0.0
