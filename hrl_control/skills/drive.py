"""Pursuing a courier's sub-goals: a drive to the next cell, or a wait."""

import math
from collections.abc import Sequence

from hrl_control.controllers.settings import ControllerSettings
from hrl_control.core.contract import SECOND, Ending, Observation, Phase, SubGoal
from hrl_control.safety.gate import Gate
from hrl_control.scenes.floor_plan import neighbours
from hrl_control.skills.skill import Result, Skill
from hrl_control.subgoals.cells import LOAD
from hrl_control.tasks.courier import Courier

AIMED = 0.5  # rad; with a larger error it turns on the spot


class DriveSkill(Skill):
    """It learns nothing, stands still between sub-goals, and never makes for a wall."""

    serves, compiles = Courier, False
    task: Courier
    settings: ControllerSettings

    def __init__(self, task: Courier, gate: Gate, settings: ControllerSettings) -> None:
        super().__init__(task, gate, settings)
        self._point: tuple[float, float] | None = None
        self._most = float(task.robot.max_velocity.min())

    def command(self, observation: Observation) -> list[float]:
        if self._point and observation.object:
            return self._wheels(observation.object, self._point)
        return [0.0, 0.0]

    def begin(self, subgoal: SubGoal, observation: Observation) -> None:
        self._phase, self._started = subgoal.phase, observation.time
        plan, self._point, self._possible = self.task.plan, None, True
        self._wait = self.task.config.trials.start_time
        if subgoal.phase is Phase.PURSUE and subgoal.index >= LOAD:
            self._wait = self.task.settings.handling_time
        elif subgoal.phase is Phase.PURSUE and observation.object:
            cell = neighbours(plan.cell_at(observation.object))[subgoal.index]
            self._wait, self._possible = 0, plan.is_free(cell)
            self._point = plan.centre(cell) if self._possible else None

    def observe(self, observation: Observation) -> Result | None:
        assert observation.object
        plan, rule = self.task.plan, self.task.config.subgoals
        elapsed = (observation.time - self._started) / SECOND - self._wait
        if elapsed < 0 or (not self._point and self.gate.lagging):  # The wheels must stop.
            return None
        if self._phase is Phase.START and not self._point:  # It may stand anywhere in its cell.
            self._point = plan.centre(self.task.assess(observation).state.tolist())
        distance = math.dist(observation.object[:2], self._point) if self._point else 0
        arrived, lost = distance <= rule.tolerance, distance > 1.5 * plan.cell_size
        if not (arrived or lost or elapsed >= rule.duration):
            return None
        self._point, ending = None, Ending.DONE if arrived else Ending.FAILURE
        return Result(ending, arrived and self._possible, self.task.assess(observation))

    def astray(self, observation: Observation) -> str:
        return "the robot does not reach the middle of its cell"

    def halt(self) -> None:
        self._point = None

    def _wheels(self, pose: Sequence[float], point: Sequence[float]) -> list[float]:
        """It drives forwards or backwards, whichever needs the smaller turn."""
        radius, most = self.task.settings.wheel_radius, self._most
        (x, y, _, i, j, k, w), settings = pose, self.settings
        heading = math.atan2(2 * (w * k + i * j), 1 - 2 * (j * j + k * k))
        bearing = math.atan2(point[1] - y, point[0] - x) - heading
        error, distance = math.remainder(bearing, math.pi), math.dist((x, y), point)
        speed = settings.drive_gain * distance * math.cos(bearing) * max(1 - abs(error) / AIMED, 0)
        speed = min(max(speed / radius, -most), most)
        turn = settings.turn_gain * error * self.task.settings.wheel_separation / 2 / radius
        share = most / max(abs(speed) + abs(turn), most)
        return [share * (speed - turn), share * (speed + turn)]
