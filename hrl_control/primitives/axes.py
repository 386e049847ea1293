"""From the numbers in a table's columns to the axes of a skill."""

import numpy as np
from numpy.typing import NDArray

from hrl_control.core.contract import Vector
from hrl_control.core.errors import UserError
from hrl_control.primitives import checks
from hrl_control.primitives.columns import axis_names
from hrl_control.primitives.demonstration import Demonstration
from hrl_control.primitives.orientation import (
    Orientation,
    check_radians,
    find_orientation,
    position_names,
)
from hrl_control.primitives.pose import POSE_NAMES, continuous
from hrl_control.primitives.table import Column
from hrl_control.primitives.tracks import Track, merged
from hrl_control.primitives.wrapping import unwrapped

LARGEST = 1e30  # Loggers write the largest float for a reading that failed.


class Axes:
    """What the columns mean, which is the same in all episodes."""

    def __init__(
        self, columns: list[Column], values: Vector, quaternion: list[Column], angles: str
    ) -> None:
        self._headings = [column.heading for column in columns]
        self._factors = np.array([heading.factor() for heading in self._headings])
        names = list(checks.axis_names(axis_names(columns), len(columns)))
        # A joint that is called roll or x is no part of a pose.
        free = ["" if c.heading.joint else name for c, name in zip(columns, names, strict=True)]
        self._turn: Orientation | None
        if quaternion:
            self._turn = Orientation(list(map(columns.index, quaternion)), "quaternion")
            if len(self._turn.axes) != 4 or len(set(self._turn.axes)) != 4:
                raise UserError("--quaternion needs four columns, in the order x,y,z,w")
        else:
            self._turn = find_orientation(free, values, angles)
        taken = [*self._turn.axes, *self._turn.repeats] if self._turn else []
        self._plain = [axis for axis in range(len(names)) if axis not in taken]
        renamed = position_names([free[axis] for axis in self._plain], bool(self._turn))
        self._names = [renamed.get(place, names[axis]) for place, axis in enumerate(self._plain)]
        if self._turn:
            self._names += [names[axis] for axis in taken] if quaternion else POSE_NAMES[-4:]

    def demonstration(
        self, t: Vector, values: Vector, lines: NDArray[np.int32], sparse: bool
    ) -> Demonstration:
        """`values` are changed. In a sparse table, a NaN is a value that was not reported."""
        values *= self._factors
        if not sparse:
            t, _ = checks.samples(t, values, lambda row: f"row {lines[row]}")
        if len(rows := np.flatnonzero(((values > LARGEST) | (values < -LARGEST)).any(axis=1))):
            raise UserError(f"row {lines[rows[0]]} has a value over {LARGEST:g}; mend or delete it")
        tracks = []
        for name, axis in zip(self._names, self._plain, strict=False):
            times, track = self._reported(t, values, lines, [axis], sparse)
            unit = self._headings[axis].unit
            if unit.quantity == "angle" if unit else name.lower() not in POSE_NAMES[:3]:
                track = unwrapped(times, track[:, 0], name, bool(unit))[:, None]
            tracks.append(Track(name, times, track[:, 0]))
        if self._turn:
            times, track = self._reported(t, values, lines, self._turn.axes, sparse)
            for axis, angle in zip(self._turn.axes, track.T, strict=True):
                if self._turn.form != "quaternion" and not self._headings[axis].unit:
                    check_radians(self._headings[axis].name, angle)
            parts = continuous(self._turn.quaternions(track)).T
            tracks += [
                Track(n, times, part) for n, part in zip(self._names[-4:], parts, strict=True)
            ]
        if sparse:
            t, position = checks.samples(*merged(tracks))
        else:
            position = np.column_stack([track.values for track in tracks])
        names = checks.axis_names(self._names, len(tracks))
        return Demonstration(t, position, names, bool(self._turn))

    def _reported(
        self, t: Vector, values: Vector, lines: NDArray[np.int32], axes: list[int], sparse: bool
    ) -> tuple[Vector, Vector]:
        """Return the times and values of the rows in which these axes have a value."""
        part = values[:, axes[0], None] if len(axes) == 1 else values[:, axes]
        if not sparse:
            return t, part
        rows = np.flatnonzero(np.isfinite(part).all(axis=1) & np.isfinite(t))
        if not len(rows):
            raise UserError(
                f"'{self._headings[axes[0]].text}' has no values; leave it out with --columns"
            )
        checks.ascending(t[rows], lambda row: f"row {lines[rows[row]]}")
        return t[rows], part[rows]
