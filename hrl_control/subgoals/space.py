"""What every sub-goal space does."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from hrl_control.core.contract import Ending, Outcome, Vector
from hrl_control.core.errors import UserError, about
from hrl_control.planners.planner import Facts
from hrl_control.tasks.posture import PostureTask
from hrl_control.tasks.settings import SubGoalSettings
from hrl_control.tasks.task import Task


class Report(NamedTuple):
    """What a planner tells its team after each sub-goal."""

    seed: int
    trial: int
    subgoal: int  # its index, or -1 at the start
    ending: Ending
    state: tuple[float, ...]
    intent: str


class SubGoalSpace(ABC):
    """The sub-goals of a task: which exist, where each may start, and which skill pursues it."""

    Settings: ClassVar[type[SubGoalSettings]] = SubGoalSettings
    serves: ClassVar[type[Task]] = PostureTask

    def __init__(self, task: Task, member: int = 0) -> None:
        """`member` is the robot's number in `task.team`."""
        task.require(self.serves, type(self))
        self.task, self.robot, self.member = task, task.robot, member
        with about("subgoals"):
            self.settings = task.config.subgoals.read_as(self.Settings)
        self.targets = [tuple(map(float, each)) for each in self.postures()]
        if not self.targets:
            raise UserError(f"{type(self).__name__} has no sub-goal")
        for target in filter(None, self.targets):
            self._check(target)

    @abstractmethod
    def postures(self) -> Iterable[Iterable[float]]:
        """Return each sub-goal's joint positions, or none for one that is no posture."""

    def skill_of(self, index: int) -> str:
        """Return the skill for a sub-goal or, for -1, for the way to the start posture."""
        return self.settings.skill

    def available(self, state: Vector) -> np.ndarray:
        """Return for each sub-goal whether it may start in a state. At least one may."""
        return np.ones(len(self.targets), dtype=bool)

    def amend(self, outcome: Outcome, reports: Sequence[Report]) -> Outcome:
        """Add to an outcome what only the planner's side knows. Each member has a report."""
        return outcome

    def coarse(self, state: Vector) -> Vector:
        return self.task.coarse(state)

    def exploration_prior(self, state: Vector) -> float:
        return self.task.exploration_prior(state)

    @cached_property
    def subgoal_names(self) -> list[str]:
        return list(map(str, range(len(self.targets))))

    @cached_property
    def variables(self) -> list[str]:
        """The names of the numbers of `coarse`: those of the state, as far as they go."""
        names = self.task.state_names
        size = len(self.task.coarse(np.zeros(len(names))))
        return [*names[:size], *(f"cell_{number}" for number in range(len(names), size))]

    @cached_property
    def domains(self) -> Mapping[str, Sequence[Any]]:
        return dict.fromkeys(self.variables, ())

    def facts(self, state: Vector) -> Facts:
        return dict(zip(self.variables, map(round, self.coarse(state).tolist()), strict=True))

    def _check(self, target: tuple[float, ...]) -> None:
        own, names = type(self).__name__, self.robot.names
        if len(target) != len(names):
            raise UserError(
                f"a posture of {own} needs a position for each of {names}, not {target}"
            )
        for name, position in zip(names, target, strict=True):
            self.robot.check_position(name, position, own)
