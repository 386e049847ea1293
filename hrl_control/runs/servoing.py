"""Pursuing postures with the actor-critic controller."""

from collections.abc import Sequence

from hrl_control.contract import Observation, SubGoal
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

    def stop(self, observation: Observation) -> list[float]:
        return self.limiter.stop()

    def _begin(self, subgoal: SubGoal, observation: Observation) -> None:
        self._referee = Referee(self.task, subgoal, observation)
        self._target = self._referee.target
        self.skill.begin(subgoal, self.task.judge(observation))

    def _observe(self, subgoal: SubGoal, observation: Observation) -> Verdict | None:
        situation, referee = self.task.judge(observation), self._referee
        ending = referee.watch(observation, situation, self.limiter.lagging)
        self._target = referee.target
        self.skill.observe(situation, referee.distance, referee.reached, referee.seconds)
        if ending is None:
            return None
        self.skill.rest()
        return Verdict(ending, referee.reached, situation)

    def _halt(self) -> None:
        self._target = ()
        self.skill.rest()
