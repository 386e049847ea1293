"""One time line for messages whose publishers stamp them by different clocks, or not at all."""

import numpy as np
from numpy.typing import NDArray

from hrl_control.core.contract import SECOND, Vector

Integers = NDArray[np.int64]

AGREEMENT = 0.1  # s, within which two clocks count as one
JUMP = 0.25  # s that a clock must gain on the recorder's between two messages to have been set


def common_times(
    stamps: Integers, received: Integers, publishers: Integers
) -> tuple[Vector, NDArray[np.bool_]]:
    """Return each message's time in s, and whether its stamp is by another clock.

    The clock that runs longest sets the time, so a simulation's pace does not matter. Messages
    by other clocks are placed on it by when they were recorded.
    """
    came = (received - received[0]) / SECOND
    spells = [
        spell
        for publisher in np.unique(publishers)
        for spell in _spells(np.flatnonzero(publishers == publisher), stamps, came)
        if np.count_nonzero(np.diff(stamps[spell])) >= max(len(spell) - 1, 1) / 2
    ]
    if not spells:
        return came, np.zeros(len(came), bool)
    main = max(spells, key=lambda spell: (np.ptp(came[spell]), len(spell)))
    own, known = (stamps - stamps[main[0]]) / SECOND, np.sort(came[main])
    within = np.clip(came, known[0], known[-1])
    pace = np.ptp(own[main]) / np.ptp(known) if np.ptp(known) > 2 * JUMP else 1
    times = np.interp(within, known, np.sort(own[main])) + pace * (came - within)
    foreign = np.ones(len(came), bool)
    for spell in spells:
        apart = np.abs(np.median(own[spell] - times[spell]))
        if spell is main or apart < AGREEMENT or not np.ptp(known):
            times[spell], foreign[spell] = own[spell], False
    return times, foreign


def _spells(rows: Integers, stamps: Integers, came: Vector) -> list[Integers]:
    """Split a publisher's messages where its clock was set."""
    if not len(steps := np.diff(stamps[rows]) / SECOND):
        return []
    usual = np.quantile(np.abs(steps), 0.5, method="lower")
    ahead = (steps - np.diff(came[rows]) > JUMP) & (steps > 10 * usual)
    return np.split(rows, np.flatnonzero(ahead | (steps < -AGREEMENT)) + 1)
