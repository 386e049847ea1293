"""What all tasks share: a robot, and a way to judge a state."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from scipy.spatial.transform import Rotation

from hrl_control.core.contract import ImuReading, Observation, Situation, Vector
from hrl_control.core.errors import UserError, about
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
    space: str
    """The name of its sub-goal space, unless `subgoals.space` gives another."""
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

    def require(self, kind: type["Task"], user: type) -> None:
        if not isinstance(self, kind):
            raise UserError(
                f"{user.__name__} needs a {kind.__name__}, and {self.settings.type} is none"
            )

    def start_observation(self) -> Observation:
        """Return what the task file expects at the start: all at rest, and no force."""
        robot, thing, zero = self.robot, self.config.scene.object, (0.0,) * 3
        turn = Rotation.identity()
        for joint in robot.urdf.above(robot.settings.imu_link):
            angle = robot.start_of(joint.name) if joint.type in ("revolute", "continuous") else 0
            turn = (
                Rotation.from_matrix(joint.origin[:3, :3])
                * Rotation.from_rotvec(angle * joint.axis)
                * turn
            )
        imu, still = ImuReading(turn.as_quat().tolist(), zero, zero), (0.0,) * len(robot.names)
        place = (*thing.places[0], *zero, 1.0) if thing else None
        return Observation(0, tuple(robot.start.tolist()), still, imu, place, still, zero * 2)

    def gate(self) -> Gate:
        return Gate(self.robot, self._workspace)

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

    def coarse(self, state: Vector) -> Vector:
        """Return the state in units of the planner's cells."""
        return state

    def exploration_prior(self, state: Vector) -> float:
        """Guess from 0 to 1 how well it pays to explore from a state."""
        return 1.0
