"""Putting axes that were each reported at their own times on one time line."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hrl_control.core.contract import Vector
from hrl_control.core.errors import UserError

MAX_GAP = 0.3  # of the recording, in which an axis may move unseen


class Track(NamedTuple):
    name: str
    t: Vector  # ascending
    values: Vector


def merged(tracks: Sequence[Track]) -> tuple[Vector, Vector]:
    """Return all their times, and the positions then. Before and after its track, an axis rests."""
    t = np.unique(np.concatenate([np.unique(track.t) for track in tracks]))
    position = np.empty((len(t), len(tracks)))
    for axis, track in enumerate(tracks):
        _check_gaps(track, t[0], t[-1])
        position[:, axis] = np.interp(t, track.t, track.values)
    return t, position


def _check_gaps(track: Track, begin: float, end: float) -> None:
    if len(spans := np.diff(track.t)) < 3:
        return
    long = spans > max(MAX_GAP * (end - begin), 5 * np.median(spans))
    moves = np.abs(np.diff(track.values)) > max(MAX_GAP * np.ptp(track.values), 0.01)
    for row in np.flatnonzero(long & moves):
        raise UserError(
            f"'{track.name}' has no value from {track.t[row] - begin:g} to "
            f"{track.t[row + 1] - begin:g} s, while it moves; leave it out with --columns, or "
            "record it again"
        )
