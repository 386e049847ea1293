"""Pursuing a courier's sub-goals: a drive to the next cell, or a wait."""

import math

from hrl_control.controllers.driver import Driver
from hrl_control.core.checkpoints import Checkpoints
from hrl_control.core.contract import SECOND, Ending, Observation, Phase, SubGoal
from hrl_control.scenes.floor_plan import neighbours
from hrl_control.skills.skill import Result, Skill
from hrl_control.tasks.courier import LOAD, Courier


class DriveSkill(Skill):
    """It stands still between sub-goals, and never makes for a wall, whatever it is asked."""

    learner: Driver
    task: Courier
    compiles = False

    def __init__(self, task: Courier, checkpoints: Checkpoints | None) -> None:
        super().__init__(task, checkpoints)
        settings = task.settings
        self.learner = Driver(
            settings.wheel_radius, settings.wheel_separation, task.config.controller
        )
        self._point: tuple[float, float] | None = None
        self._most = float(task.robot.max_velocity.min())

    def command(self, observation: Observation) -> list[float]:
        wheels = [0.0, 0.0]
        if self._point and observation.object and self.active:
            wheels = self.learner.wheels(observation.object, self._point, self._most)
        return self.gate(wheels, observation)

    def _begin(self, subgoal: SubGoal, observation: Observation) -> None:
        plan, self._point, self._possible = self.task.plan, None, True
        self._wait = self.task.config.trials.start_time
        if subgoal.phase is Phase.PURSUE and subgoal.index >= LOAD:
            self._wait = self.task.settings.handling_time
        elif subgoal.phase is Phase.PURSUE and observation.object:
            cell = neighbours(plan.cell_at(observation.object))[subgoal.index]
            self._wait, self._possible = 0, plan.is_free(cell)
            self._point = plan.centre(cell) if self._possible else None

    def _observe(self, subgoal: SubGoal, observation: Observation) -> Result | None:
        assert observation.object and self._started is not None
        plan, rule = self.task.plan, self.task.config.subgoals
        elapsed = (observation.time - self._started) / SECOND - self._wait
        if elapsed < 0 or (not self._point and self.gate.lagging):  # The wheels must stop.
            return None
        if subgoal.phase is Phase.START and not self._point:  # It may stand anywhere in its cell.
            self._point = plan.centre(self.task.assess(observation).state.tolist())
        distance = math.dist(observation.object[:2], self._point) if self._point else 0
        arrived, lost = distance <= rule.tolerance, distance > 1.5 * plan.cell_size
        if not (arrived or lost or elapsed >= rule.duration):
            return None
        ending = Ending.DONE if arrived else Ending.FAILURE
        return Result(ending, arrived and self._possible, self.task.assess(observation))

    def _astray(self, observation: Observation) -> str:
        return "the robot does not reach the middle of its cell"

    def _halt(self) -> None:
        self._point = None
