"""What the robot, the skills and the planner tell one another. Times are in nanoseconds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
Arrays = Mapping[str, np.ndarray]
Interface = Literal["position", "velocity", "effort"]

SECOND = 1_000_000_000
GRAVITY = 9.81  # m/s²


class ImuReading(NamedTuple):
    orientation: Sequence[float]  # quaternion x, y, z, w
    angular_velocity: Sequence[float]  # rad/s, in the sensor's frame
    linear_acceleration: Sequence[float]  # m/s², in the sensor's frame, +g upwards at rest


class Observation(NamedTuple):
    """All that a real robot reports, with joints in the order of `robot.joints`."""

    time: int
    position: Sequence[float]
    velocity: Sequence[float]
    imu: ImuReading | None = None
    object: Sequence[float] | None = None  # x, y, z, qx, qy, qz, qw of it, or of a robot on a map
    effort: Sequence[float] = ()  # NaN for a joint that reports none
    wrench: Sequence[float] | None = None  # the force and the torque at a wrist


class Situation(NamedTuple):
    """What a task makes of an observation."""

    state: Vector
    progress: float  # from 0 to 1, such as the head's share of its full height
    at_goal: bool  # staying so, and coming to rest, is success
    failed: bool


class Phase(StrEnum):
    """A trial is one START, any number of PURSUE and one RETURN sub-goal."""

    START = "start"
    PURSUE = "pursue"
    RETURN = "return"


class Ending(StrEnum):
    DONE = "done"  # the sub-goal is over and the trial may go on
    SUCCESS = "success"
    FAILURE = "failure"
    ABORTED = "aborted"  # the skill lost the thread; the trial must be discarded


@dataclass(frozen=True)
class SubGoal:
    id: int  # rises with every sub-goal; an outcome quotes it
    trial: int
    phase: Phase
    index: int  # which of the task's sub-goals, or -1 for the start posture
    target: tuple[float, ...]  # joint positions; none for a move, whose goal is learned
    explore: bool = True  # false throughout a trial that tests what has been learned
    budget_left: float = 1.0  # the share of the run's robot time, at the start of the trial


@dataclass(frozen=True)
class Outcome:
    id: int
    ending: Ending
    reached: bool  # whether the joints came within tolerance of the target
    started: int
    ended: int
    progress: float  # of the situation at the end
    state: tuple[float, ...]
    cost: float = 0.0


class Learner:
    """Whatever has a checkpoint. Between trials, its arrays are all that it remembers."""

    settings: Any
    """A live change replaces them."""
    budget_left = 1.0
    """The share of the run's robot time that is left when a trial begins."""

    def begin_trial(self, random: np.random.Generator, explore: bool = True) -> None:
        """All of the trial's random numbers must come from `random`."""
        self.random, self.explore = random, explore

    @property
    def exploring(self) -> bool:
        """False in a test trial and in an evaluation."""
        return self.explore and self.settings.learn

    def signals(self) -> dict[str, float]:
        """Return by name what it made of the last sub-goal, for the record."""
        return {}

    def to_arrays(self) -> Arrays:
        return {}

    def restore(self, arrays: Arrays) -> None:
        """Become what `to_arrays` described, or forget everything if `arrays` is empty."""
