"""What all tasks share: a robot, sub-goals and a way to judge a state."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from hrl_control.core.contract import Observation, Situation, Vector
from hrl_control.core.errors import UserError, about
from hrl_control.planners.planner import Facts
from hrl_control.robots.robot import Robot
from hrl_control.safety.gate import Gate
from hrl_control.safety.workspace import Workspace
from hrl_control.tasks.rules import TASK_SETTINGS, OwnSettings, TaskSettings
from hrl_control.tasks.settings import Config


class Task(ABC):
    """Judges from an observation alone, so the same task runs on hardware."""

    Settings: ClassVar[type[TaskSettings]] = OwnSettings
    """Those of a user's class. `TASK_SETTINGS` has the built-in ones."""
    settings: TaskSettings
    targets: list[tuple[float, ...]]
    """The joint positions of each sub-goal."""
    has_cost = False
    team: Sequence[str] = ()
    """The namespaces of the robots that share its trials."""

    def __init__(self, config: Config) -> None:
        self.config, own = config, TASK_SETTINGS.get(config.task.type, self.Settings)
        with about("task"):
            self.settings = config.task.read_as(own)
        self.robot = Robot(config.robot)
        cell, boxes = config.safety.workspace, config.scene.boxes
        bounded = cell or (boxes and self.robot.bolted and config.robot.physics_version > 1)
        self._workspace = Workspace(self.robot, cell, boxes) if bounded else None

    @property
    def skill(self) -> str:
        """The kind of skill that pursues its sub-goals."""
        return self.config.skill

    def gate(self) -> Gate:
        return Gate(self.robot, self._workspace)

    @property
    def subgoal_count(self) -> int:
        return len(self.targets)

    @property
    def subgoal_names(self) -> list[str]:
        return list(self.config.subgoals.moves) or list(map(str, range(self.subgoal_count)))

    @cached_property
    def variables(self) -> list[str]:
        """The names of the numbers of `coarse`: those of the state, as far as they go."""
        names, size = self.state_names, len(self.coarse(np.zeros(len(self.state_names))))
        return [*names[:size], *(f"cell_{number}" for number in range(len(names), size))]

    @cached_property
    def domains(self) -> Mapping[str, Sequence[Any]]:
        return dict.fromkeys(self.variables, ())

    def facts(self, state: Vector) -> Facts:
        return dict(zip(self.variables, map(round, self.coarse(state).tolist()), strict=True))

    @property
    @abstractmethod
    def state_names(self) -> list[str]: ...

    @abstractmethod
    def judge(self, observation: Observation) -> Situation: ...

    def assess(self, observation: Observation) -> Situation:
        """Judge, and let nothing that is not a number reach a learner."""
        situation = self.judge(observation)
        if not math.isfinite(sum(situation.state.tolist(), situation.progress)):
            raise UserError(f"{self.settings.type} judged a state that is not finite: {situation}")
        return situation

    @abstractmethod
    def coarse(self, state: Vector) -> Vector:
        """Return the state in units of the planner's cells."""

    def available(self, state: Vector) -> np.ndarray:
        """Return for each sub-goal whether it may start in a state."""
        return np.ones(self.subgoal_count, dtype=bool)

    def exploration_prior(self, state: Vector) -> float:
        """Guess from 0 to 1 how well it pays to explore from a state."""
        return 1.0
