"""What every skill does."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import numpy as np

from hrl_control.controllers.settings import ControllerSettings
from hrl_control.core import settings as declared
from hrl_control.core.contract import Ending, Learner, Observation, Situation, SubGoal
from hrl_control.robots.trajectory import Command
from hrl_control.safety.gate import Gate
from hrl_control.tasks.task import Task


class Result(NamedTuple):
    ending: Ending
    reached: bool
    situation: Situation
    cost: float = 0.0


class Skill(Learner, ABC):
    """A sub-goal is `begin` and `command`, and then `observe` and `command` at each tick."""

    Settings: ClassVar[type[declared.Settings]] = ControllerSettings
    serves: ClassVar[type[Task]] = Task
    compiles = True
    """Whether its first tick may wait for Numba."""
    on_hardware = False
    """Whether nothing but its own commands brings the robot to its start."""

    def __init__(self, task: Task, gate: Gate, settings: Any) -> None:
        task.require(self.serves, type(self))
        self.task, self.robot, self.gate, self.settings = task, task.robot, gate, settings
        self.goal: Sequence[float] = task.robot.start.tolist()
        """The joint positions that it is making for."""
        self.restore({})

    @abstractmethod
    def begin(self, subgoal: SubGoal, observation: Observation) -> None: ...

    @abstractmethod
    def command(self, observation: Observation) -> Command:
        """Return what it wants, before any limit. Between sub-goals, hold the last target."""

    @abstractmethod
    def observe(self, observation: Observation) -> Result | None:
        """Learn from the tick just past. Return a result if the sub-goal ends with it."""

    def halt(self) -> None:
        """Give up the sub-goal, and go on from where the robot is."""

    def take_over(self, setpoints: Sequence[float]) -> None:
        """Go on from the last position command of another skill."""

    def teleport(self, observation: Observation) -> None:
        """A simulator has put the robot at its start. Keep nothing of how the last trial ended."""

    def postpone(self, nanoseconds: int) -> None:
        """Hear that the last command went out this long after its observation."""

    def end_trial(self) -> None:
        """Learn from the trial as a whole."""

    def export(self, run: Path) -> None:
        """Write to the run's folder what a user may take from it, beside the checkpoint."""

    def astray(self, observation: Observation) -> str:
        """Say how the robot has missed its start."""
        robot, position = self.robot, observation.position
        gaps = np.abs(np.subtract(robot.nearest(robot.start.tolist(), position), position))
        return (
            f"the robot does not reach its start posture: '{robot.names[gaps.argmax()]}' is "
            f"{gaps.max():.3g} away"
        )
