"""What all tasks share: a robot, a grid of target postures and a way to judge a state."""

import itertools
import math
from abc import ABC, abstractmethod

import numpy as np

from hrl_control.contract import Observation, Situation, Vector
from hrl_control.errors import UserError, unknown
from hrl_control.robots.robot import Robot
from hrl_control.tasks.settings import Config

MAX_SUBGOALS = 4096


class Task(ABC):
    """Judges from an observation alone, so the same task runs on hardware."""

    posture: list[str]
    """The names of the first half of a state. The second half is their rates."""
    circular: list[bool]
    """Which of the posture's angles wrap around."""

    def __init__(self, config: Config) -> None:
        self.config, self.settings = config, config.task
        self.robot = Robot(config.robot)
        self.targets = _targets(self.robot, config.subgoals.grid)

    @property
    def subgoal_count(self) -> int:
        return len(self.targets)

    @property
    def state_names(self) -> list[str]:
        return [*self.posture, *(f"{name}_rate" for name in self.posture)]

    @abstractmethod
    def judge(self, observation: Observation) -> Situation: ...

    @abstractmethod
    def coarse(self, state: Vector) -> Vector:
        """Return the state in units of the planner's cells."""

    def promise(self, state: Vector) -> float:
        """Guess from 0 to 1 how well it pays to explore from a state."""
        return 1.0


def _targets(robot: Robot, grid: dict[str, int | list[float]]) -> list[tuple[float, ...]]:
    for name in grid.keys() - set(robot.names):
        raise unknown("joint in subgoals.grid", name, robot.names)
    counts = {name: axis if isinstance(axis, int) else len(axis) for name, axis in grid.items()}
    for name in robot.names:
        if counts.get(name, 0) < 1:
            raise UserError(f"subgoals.grid needs at least one target for '{name}'")
    if (size := math.prod(counts.values())) > MAX_SUBGOALS:
        raise UserError(
            f"subgoals.grid makes {size} sub-goals; use fewer targets, to at most {MAX_SUBGOALS}"
        )
    return list(itertools.product(*(_axis(robot, name, grid[name]) for name in robot.names)))


def _axis(robot: Robot, name: str, axis: int | list[float]) -> list[float]:
    joint = robot.urdf.joint(name)
    if isinstance(axis, list):
        for position in axis:
            robot.check_position(name, position, "subgoals.grid")
        return axis
    if joint.type == "continuous":
        return list(map(float, np.linspace(0, math.tau, axis, endpoint=False)))
    return list(map(float, np.linspace(joint.lower, joint.upper, axis)))
