"""Exploring again, once the first way to success has been found."""

import math

import numpy as np

from hrl_control.core.contract import Arrays

SOLVED_AFTER = 10  # successes


class ReExploration:
    """Little exploration finds a way soonest, but seldom one that survives disturbances.

    So exploration jumps at the tenth success, and then fades.
    """

    def __init__(self, arrays: Arrays) -> None:
        self.successes, self._trials = map(int, arrays.get("review", (0, 0)))

    def begin_trial(self) -> None:
        self._trials += self.successes >= SOLVED_AFTER

    @property
    def begun(self) -> bool:
        return self._trials > 0

    def share(self, fading: float, budget_left: float) -> float:
        """Return the rest of the jump, which falls by e in `fading` trials and with the budget."""
        return budget_left * math.exp(-self._trials / fading) if self.begun else 0.0

    def to_arrays(self) -> Arrays:
        return {"review": np.array([self.successes, self._trials])}
