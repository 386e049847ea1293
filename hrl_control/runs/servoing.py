"""Pursuing postures with the actor-critic controller."""

from collections.abc import Sequence

import numpy as np

from hrl_control.contract import Observation, Phase, SubGoal
from hrl_control.controllers.controller import Controller
from hrl_control.runs.checkpoints import Checkpoints
from hrl_control.runs.pursuit import Pursuit, Verdict
from hrl_control.runs.referee import Referee
from hrl_control.tasks.posture import PostureTask


class Servoing(Pursuit):
    skill: Controller

    def __init__(self, task: PostureTask, checkpoints: Checkpoints | None) -> None:
        super().__init__(task, checkpoints)
        self.skill = Controller(task.robot, task.circular, task.config.controller)
        self._target: Sequence[float] = ()

    def command(self, observation: Observation) -> list[float]:
        self._target = self._target or observation.position
        return self.limiter(self.skill.act(self._target, observation), observation)

    def _begin(self, subgoal: SubGoal, observation: Observation) -> None:
        self._referee = Referee(self.task, subgoal, observation)
        gentle = subgoal.phase is not Phase.PURSUE and self.task.config.trials.return_speed < 1
        self._target = observation.position if gentle else self._referee.target
        self.skill.begin(subgoal, self.task.assess(observation))

    def _observe(self, subgoal: SubGoal, observation: Observation) -> Verdict | None:
        situation, referee = self.task.assess(observation), self._referee
        on_the_way = self.limiter.lagging or self._target != referee.target
        ending = referee.watch(observation, situation, on_the_way)
        self._target = referee.target if subgoal.phase is Phase.PURSUE else self._homewards()
        self.skill.observe(situation, referee.distance, referee.reached, referee.seconds)
        if ending is None:
            return None
        self.skill.rest()
        return Verdict(ending, referee.reached, situation)

    def _homewards(self) -> Sequence[float]:
        """Return the next set-point on a straight line to the start, at the return speed."""
        robot, share = self.task.robot, self.task.config.trials.return_speed
        way = np.subtract(self._referee.target, self._target)
        ticks = np.max(np.abs(way) / robot.max_velocity) / share * robot.settings.rate
        return (
            self._referee.target
            if ticks <= 1 or share == 1
            else (self._target + way / ticks).tolist()
        )

    def _halt(self) -> None:
        self._target = ()
        self.limiter.take_over(())
        self.skill.rest()
