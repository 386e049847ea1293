"""Taught moves, alone or beside a grid of postures. A state ends in the last move's number."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from hrl_control.core.contract import Outcome, Vector
from hrl_control.planners.planner import Facts
from hrl_control.subgoals.space import Report, SubGoalSpace
from hrl_control.tasks.grid import grid_targets
from hrl_control.tasks.joints import JointTask
from hrl_control.tasks.moves import APART
from hrl_control.tasks.posture import PostureTask
from hrl_control.tasks.sequence import Sequence as SequenceTask


class Moves(SubGoalSpace):
    """The moves come first. Each may follow those of its `after`, and a posture may follow any."""

    serves: ClassVar[type[JointTask]] = SequenceTask
    task: JointTask

    def postures(self) -> list[tuple[float, ...]]:
        grid = grid_targets(self.robot, self.settings.grid) if self.settings.grid else []
        return [()] * len(self.task.moves) + grid

    def skill_of(self, index: int) -> str:
        """The executor also takes the way to the start, as it avoids the scene."""
        return "dmp_executor" if index < len(self.task.moves) else self.settings.skill

    def available(self, state: Vector) -> np.ndarray:
        may = super().available(state)
        may[: len(self.task.moves)] = [round(state[-1]) in each.after for each in self.task.moves]
        return may if may.any() else ~may

    @cached_property
    def subgoal_names(self) -> list[str]:
        moves = self.settings.moves
        return [*moves, *map(str, range(len(moves), len(self.targets)))]

    @cached_property
    def domains(self) -> Mapping[str, Sequence[Any]]:
        return {**super().domains, "move": [*self.settings.moves, "none"]}

    def facts(self, state: Vector) -> Facts:
        return {**super().facts(state), "move": self.domains["move"][round(state[-1])]}


class Mixed(Moves):
    """For a task whose own state knows nothing of moves."""

    serves = PostureTask
    _last = -1

    def amend(self, outcome: Outcome, reports: Sequence[Report]) -> Outcome:
        if (index := reports[self.member].subgoal) < len(self.task.moves):
            self._last = index
        return replace(outcome, state=(*outcome.state, self._last))

    def coarse(self, state: Vector) -> Vector:
        return np.r_[self.task.coarse(state[:-1]), APART * state[-1]]

    def exploration_prior(self, state: Vector) -> float:
        return self.task.exploration_prior(state[:-1])

    @cached_property
    def variables(self) -> list[str]:
        return [*super().variables, "move"]
