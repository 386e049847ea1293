"""A learned run inside the user's own program. It imports neither ROS nor a physics engine."""

import math
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from hrl_control.core.contract import Ending, ImuReading, Observation, Outcome, Phase
from hrl_control.core.errors import UserError, unknown
from hrl_control.robots.trajectory import Command
from hrl_control.runs.assembly import build_task
from hrl_control.runs.folder import load_policy, open_config
from hrl_control.runs.history import History
from hrl_control.runs.resolving import FROZEN
from hrl_control.runs.supervisor import Supervisor, refuse_team
from hrl_control.skills.runner import SkillRunner, warm_up
from hrl_control.tasks.files import put
from hrl_control.tasks.task import Task
from hrl_control.tasks.topics import interface_of

SIZES = {
    "orientation": 4,
    "angular_velocity": 3,
    "linear_acceleration": 3,
    "object_pose": 7,
    "wrench": 6,
}


class Policy:
    """The planner and the skill of a run, without exploration. Call `act` once a tick."""

    def __init__(self, task: Task, run: Path) -> None:
        refuse_team(task)
        self._task, self._learned = task, load_policy(run)
        self.joints, self.rate = list(task.robot.names), task.robot.settings.rate
        self._positional = task.robot.settings.command_interface == "position"
        self._sizes = dict.fromkeys(("position", "velocity", "effort"), len(self.joints)) | SIZES
        warm_up(task)
        self.reset()

    @classmethod
    def load(cls, run: str | os.PathLike[str], trust_code: bool = False) -> Self:
        """`trust_code` consents to running the code that the run's folder brings."""
        config = put(open_config(folder := Path(run).expanduser(), trust_code), FROZEN)
        if interface_of(config) == "trajectory":
            config = put(config, {"robot.command_interface": "position"})
        return cls(build_task(config), folder)

    def reset(self) -> None:
        """Begin an attempt. It first brings the joints to the start posture."""
        task, self._time, self.done, self.success = self._task, 0, False, False
        self._supervisor = Supervisor(task, History(self._learned["planner"]), trials=1)
        self._runner = SkillRunner(task, on_hardware=True)
        self._runner.restore(self._learned)
        self._runner.streams = True
        self._command: Command = None

    def act(
        self,
        position: ArrayLike | None = None,
        velocity: ArrayLike | None = None,
        **readings: ArrayLike | None,
    ) -> list[float]:
        """Return a command for each of `joints`. Once it is `done`, that holds the robot."""
        seen = self._observation(position=position, velocity=velocity, **readings)
        self._time += self._task.robot.tick
        if not self.done:
            self._answer(seen)
        if self.done and not (self._positional and self._command):
            self._command = self._runner.command(seen)
        assert isinstance(self._command, list)
        return self._command.copy()

    def _observation(self, **given: ArrayLike | None) -> Observation:
        for name in given.keys() - self._sizes.keys():
            raise unknown("reading", name, self._sizes)

        def read(name: str) -> list[float]:
            return _reading(name, given.get(name), self._sizes[name])

        config, imu, pose = self._task.config, None, None
        if config.robot.imu_link:
            # No built-in task reads the acceleration, so it may be left out.
            felt = given.get("linear_acceleration") is not None
            imu = ImuReading(
                _unit("orientation", read("orientation")),
                read("angular_velocity"),
                read("linear_acceleration") if felt else (math.nan,) * 3,
            )
        if config.scene.tracked:
            pose = read("object_pose")
            pose[3:] = _unit("the orientation in object_pose", pose[3:])
        wrench = read("wrench") if config.robot.wrench_link else None
        joints = read("position"), read("velocity")
        return Observation(self._time, *joints, imu, pose, wrench=wrench)

    def _answer(self, seen: Observation) -> None:
        """The observation that ends a sub-goal is answered under the next one."""
        while (subgoal := self._supervisor.subgoal) and subgoal.phase is not Phase.RETURN:
            self._runner.accept(subgoal)
            if not isinstance(answer := self._runner.tick(seen), Outcome):
                self._command = answer
                return
            if answer.ending is Ending.ABORTED:
                break
            self._supervisor.hear(answer)
        self.done, self.success = True, self._supervisor.ending == Ending.SUCCESS


def _reading(name: str, given: ArrayLike | None, count: int) -> list[float]:
    if given is None:
        raise UserError(f"this task needs the reading '{name}', of {count} numbers")
    values = np.asarray(given, dtype=float)
    if values.shape != (count,) or not np.isfinite(values).all():
        raise UserError(f"'{name}' must be {count} finite numbers, not {values.tolist()}")
    return values.tolist()


def _unit(name: str, quaternion: Sequence[float]) -> list[float]:
    if abs((size := math.hypot(*quaternion)) - 1) > 0.1:
        raise UserError(f"{name} must be a unit quaternion x, y, z, w, not {quaternion}")
    return [each / size for each in quaternion]
