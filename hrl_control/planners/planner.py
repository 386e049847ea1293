"""What every planner is given, and what it must do."""

from typing import NamedTuple, Protocol

import numpy as np

from hrl_control.contract import Learner, Vector


class Problem(Protocol):
    """A task as a planner sees it."""

    @property
    def subgoal_count(self) -> int: ...

    def coarse(self, state: Vector) -> Vector:
        """Return the state in units of grid cells. Rounding it gives the cell."""

    def available(self, state: Vector) -> np.ndarray:
        """Return for each sub-goal whether it may start in a state. At least one may."""

    def promise(self, state: Vector) -> float:
        """Guess from 0 to 1 how well it pays to explore from a state."""


class Step(NamedTuple):
    """One sub-goal as it went. A trial that merely runs out of time is not terminal."""

    state: Vector
    subgoal: int
    reward: float
    seconds: float
    next_state: Vector
    terminal: bool
    success: bool = False


class Planner(Learner, Protocol):
    def choose(self, state: Vector) -> int: ...

    def learn(self, step: Step) -> None: ...
