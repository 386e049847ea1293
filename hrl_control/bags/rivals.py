"""Noticing that two publishers report different positions of one joint.

A bag does not say who published a message. Messages with other joints, another frame or another
clock are from another source; two sources that are alike in all that show as a zigzag.
"""

import numpy as np
from numpy.typing import NDArray

from hrl_control.core.contract import Vector
from hrl_control.primitives.wrapping import TURNS

COARSEST = 0.02  # rad or m, the largest step of an encoder


def find_clash(values: Vector, sources: NDArray[np.int64]) -> int | None:
    """Return the place of a value that the next one, from a rival, contradicts."""
    if len(values) < 4:
        return None
    steps = np.diff(values)
    for turn in TURNS:
        steps[np.abs(np.abs(steps) - turn) < 0.1 * turn] = 0
    sizes, extent = np.abs(steps), np.ptp(values)
    # With rivals that take turns, every second value is from the same one.
    changes = [np.abs(values[lag:] - values[:-lag]) for lag in (1, 2)]
    noise = min(np.quantile(each, 0.25) for each in changes)
    resolution = min(each[each > 0].min(initial=COARSEST) for each in changes)
    flicker = 10 * resolution if len(np.unique(values)) > 3 else min(5 * resolution, COARSEST)
    large = sizes > max(0.05 * extent, min(20 * noise, max(extent / 2, 10 * noise)), flicker, 1e-3)
    clashes = large & (np.diff(sources) != 0) & (sizes > extent / 4)
    if large.sum() >= 3:
        clashes[1:] |= large[1:] & large[:-1] & (steps[1:] * steps[:-1] < 0)
    return int(np.argmax(sizes * clashes)) if clashes.any() else None
