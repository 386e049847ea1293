"""Pursuing postures with a controller."""

from collections.abc import Sequence

import numpy as np

from hrl_control.controllers.catalogue import CONTROLLERS, controller_settings
from hrl_control.controllers.controller import Controller
from hrl_control.core.checkpoints import Checkpoints
from hrl_control.core.contract import SECOND, Ending, Observation, Phase, SubGoal
from hrl_control.skills.referee import Referee
from hrl_control.skills.skill import Result, Skill
from hrl_control.tasks.posture import PostureTask

SLACK = 2.0  # s. The commands of a servo that oscillates never settle, so their way has an end.


class PostureSkill(Skill):
    learner: Controller

    def __init__(self, task: PostureTask, checkpoints: Checkpoints | None) -> None:
        super().__init__(task, checkpoints)
        posture = dict(zip(task.posture, task.circular, strict=True))
        name = task.config.subgoals.skill
        settings = controller_settings(name, task.config.controller)
        self.learner = CONTROLLERS[name](task.robot, posture, settings)
        self._target: Sequence[float] = ()
        self._strides = (task.robot.max_velocity / task.robot.settings.rate).tolist()
        self._ramps = False

    def command(self, observation: Observation) -> list[float]:
        self._target = self._target or self._here(observation)
        if self._ramps and self.active:
            self._target = [
                min(max(goal, at - stride), at + stride)
                for goal, at, stride in zip(self.goal, self._target, self._strides, strict=True)
            ]
        return self.gate(self.learner.act(self._target, observation), observation)

    def _begin(self, subgoal: SubGoal, observation: Observation) -> None:
        self._referee = Referee(self.task, subgoal, observation, self.on_hardware)
        self._aim(subgoal, observation)
        self.learner.begin(subgoal, self.task.assess(observation))

    def _aim(self, subgoal: SubGoal, observation: Observation) -> None:
        gentle = subgoal.phase is not Phase.PURSUE and self.task.config.trials.return_speed < 1
        interface = self.task.robot.settings.command_interface
        # Added to a set-point that is still far ahead, the actor's part would be cut off by the
        # speed limit. Added to one that ramps there, it times each joint.
        self._ramps = subgoal.phase is Phase.PURSUE and interface == "position"
        self.goal = self.task.robot.nearest(subgoal.target, observation.position)
        if not self._ramps:
            self._target = self._here(observation) if gentle else self.goal
        robot, share = self.task.robot, self.task.config.trials.return_speed
        way = np.abs(np.subtract(self.goal, observation.position)) / robot.max_velocity / share
        self._overdue = (
            observation.time + (2 * way.max() + SLACK + robot.settings.ramp_time) * SECOND
        )

    def _observe(self, subgoal: SubGoal, observation: Observation) -> Result | None:
        situation, referee = self.task.assess(observation), self._referee
        on_the_way = self.gate.lagging or self._target != referee.target
        ending = referee.watch(
            observation, situation, on_the_way and observation.time < self._overdue
        )
        self.goal = referee.target
        if not self._ramps:
            self._target = self.goal if subgoal.phase is Phase.PURSUE else self._homewards()
        self.learner.observe(situation, referee.distance, referee.reached, referee.seconds)
        if ending is None:
            return None
        self.learner.rest(ending is Ending.SUCCESS)
        return Result(ending, referee.reached, situation)

    def _here(self, observation: Observation) -> list[float]:
        """Return the set-point under which a robot that sags stays where it is."""
        return (observation.position + self.gate.sag).tolist()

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

    def _forget(self, subgoal: SubGoal, observation: Observation) -> None:
        super()._forget(subgoal, observation)
        self._aim(subgoal, observation)

    def _halt(self) -> None:
        self._target = ()
        self.learner.rest()
