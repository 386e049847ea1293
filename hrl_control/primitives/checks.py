"""Checking the numbers that a primitive is given."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hrl_control.core.contract import Vector
from hrl_control.core.errors import UserError

MIN_ROWS = 3
MAX_AXES = 100


def positive(value: float, name: str) -> float:
    if not 0 < value < math.inf:
        raise UserError(f"{name} must be a finite number above 0, not {value}")
    return float(value)


def point(values: ArrayLike | None, default: Vector, name: str) -> Vector:
    """Return `values` shaped as `default`, which stands in for None."""
    if values is None:
        return default
    array = np.array(values, dtype=float, ndmin=1)
    if array.shape != default.shape or not np.isfinite(array).all():
        raise UserError(
            f"{name} needs {len(default)} finite numbers, one an axis, not {array.tolist()}"
        )
    return array


def demonstrations(t: Any, y: Any) -> list[tuple[Vector, Vector]]:
    """Return checked times and positions, given one demonstration or a list of each."""
    if not (hasattr(t, "__len__") and len(t) and np.ndim(next(iter(t)))):
        return [samples(t, y)]
    if len(t) != len(y):
        raise UserError(f"there are times for {len(t)} demonstrations and positions for {len(y)}")
    checked = [
        samples(*pair, lambda row, n=number: f"row {row} of demonstration {n}")  # type: ignore[misc]
        for number, pair in enumerate(zip(t, y, strict=True))
    ]
    if len(axes := {positions.shape[1] for _, positions in checked}) > 1:
        raise UserError(f"the demonstrations must have the same axes, but have {sorted(axes)}")
    return checked


def samples(
    t: ArrayLike, y: ArrayLike, row_name: Callable[[int], str] = "row {}".format
) -> tuple[Vector, Vector]:
    """Return times from 0, and positions shaped (samples, axes)."""
    times, positions = np.asarray(t, dtype=float), np.asarray(y, dtype=float)
    positions = positions[:, None] if positions.ndim == 1 else positions
    if times.ndim != 1 or positions.ndim != 2 or len(times) != len(positions):
        raise UserError(
            f"times shaped {times.shape} need positions shaped (samples, axes), "
            f"not {positions.shape}"
        )
    if len(times) < MIN_ROWS:
        last = f"ends at {row_name(len(times) - 1)}" if len(times) else "is empty"
        raise UserError(f"a demonstration needs at least {MIN_ROWS} rows, and this one {last}")
    axis_count(positions.shape[1])
    if not (np.isfinite(times).all() and np.isfinite(positions).all()):
        row = int(np.argmin(np.isfinite(times) & np.isfinite(positions).all(axis=1)))
        raise UserError(f"{row_name(row)} has a NaN or infinite value; mend or delete it")
    ascending(times, row_name)
    return times - times[0], positions


def ascending(times: Vector, row_name: Callable[[int], str]) -> None:
    steps = np.diff(times)
    if (steps < 0).any():
        row = int(np.argmax(steps < 0)) + 1
        raise UserError(
            f"time runs backwards at {row_name(row)}, by {-steps[row - 1]:g} s; sort the rows, "
            "or split them into one demonstration each"
        )
    if np.count_nonzero(steps) < len(steps) / 2:
        raise UserError(
            f"time stands still at {row_name(int(np.argmin(steps)) + 1)} and most others; "
            "save the times with more digits"
        )


def axis_count(count: int) -> None:
    if not 1 <= count <= MAX_AXES:
        raise UserError(f"a demonstration has 1 to {MAX_AXES} axes, not {count}")


def axis_names(names: Sequence[str] | None, count: int) -> tuple[str, ...]:
    names = [f"axis_{axis}" for axis in range(1, count + 1)] if names is None else names
    if len(names) != count or len(set(names)) < count:
        raise UserError(f"{count} axes need {count} different names, not {list(names)}")
    return tuple(names)
