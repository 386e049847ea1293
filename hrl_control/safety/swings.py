"""Softening a servo that makes the joints swing instead of stopping them, as under a delay."""

import numpy as np

from hrl_control.core.contract import Vector

DECAY = 0.7  # the share of its top speed that a swing may pass on to the next


class Swings:
    def __init__(self, position: Vector, play: Vector) -> None:
        """A joint has turned when it has come back by `play`."""
        self._play, self._origin, self._extreme = play, position, position
        self._top, self._allowed = np.zeros(len(position)), np.full(len(position), np.inf)
        self.bandwidth = np.ones(len(position))
        """The share of its usual bandwidth that the servo may have. A faster swing halves it."""

    def observe(self, position: Vector, velocity: Vector) -> None:
        way, further = self._extreme - self._origin, position - self._extreme
        onwards = (way * further >= 0) | (np.abs(way) < self._play)
        turned = ~onwards & (np.abs(further) > self._play)
        self._allowed = np.where(turned, DECAY * self._top, self._allowed)
        self._top = np.maximum(self._top * ~turned, np.abs(velocity))
        too_fast = self._top > self._allowed
        self.bandwidth[too_fast] /= 2
        self._allowed[too_fast] = np.inf  # Once in a swing is enough.
        self._origin = np.where(turned, self._extreme, self._origin)
        self._extreme = np.where(onwards | turned, position, self._extreme)
