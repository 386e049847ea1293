"""What every planner is given, and what it must do."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol

import numpy as np

from hrl_control.core.contract import Learner, Vector
from hrl_control.planners.declarations import Hierarchy
from hrl_control.planners.settings import PlannerSettings

MAX_SIGNALS = 64  # sub-goals whose values are recorded

Facts = Mapping[str, Any]
"""A coarse state by name. A fact is a number, a word or a tuple of words."""


class Problem(Protocol):
    """What a planner needs of a sub-goal space, or of a problem without a robot."""

    @property
    def subgoal_names(self) -> Sequence[str]: ...

    @property
    def variables(self) -> Sequence[str]:
        """The facts that make up a cell, one for each number of `coarse`."""

    @property
    def domains(self) -> Mapping[str, Sequence[Any]]:
        """The values of every fact. None are listed for one that can be any number."""

    def facts(self, state: Vector) -> Facts: ...

    def coarse(self, state: Vector) -> Vector:
        """Return the state in units of grid cells. Rounding it gives the cell."""

    def available(self, state: Vector) -> np.ndarray:
        """Return for each sub-goal whether it may start in a state. At least one may."""

    def exploration_prior(self, state: Vector) -> float:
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
    last: bool = False  # of its trial


class Planner(Learner, ABC):
    """Chooses the next sub-goal, and learns from how it went."""

    Settings: ClassVar[type[PlannerSettings]] = PlannerSettings
    settings: PlannerSettings
    others = ""
    """The `intent` of the rest of its team."""

    def __init__(
        self, problem: Problem, settings: PlannerSettings, hierarchy: Hierarchy | None = None
    ) -> None:
        self.problem, self.settings = problem, settings
        self.restore({})

    @property
    def intent(self) -> str:
        """What it tells its team that it is doing."""
        return ""

    @abstractmethod
    def choose(self, state: Vector) -> int:
        """Return the index of a sub-goal that is available in the state."""

    @abstractmethod
    def learn(self, step: Step) -> None: ...
