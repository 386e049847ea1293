"""Pursuing a posture. By itself this is a servo that learns nothing."""

from collections.abc import Sequence

import numpy as np

from hrl_control.controllers.settings import ControllerSettings
from hrl_control.core.contract import SECOND, Ending, Observation, Phase, Situation, SubGoal
from hrl_control.safety.gate import Gate
from hrl_control.skills.referee import Referee
from hrl_control.skills.skill import Result, Skill
from hrl_control.tasks.posture import PostureTask

SLACK = 2.0  # s. The commands of a servo that oscillates never settle, so their way has an end.


class PostureSkill(Skill):
    """A subclass learns by defining `aim`, `act`, `learn` and `rest`."""

    serves = PostureTask
    task: PostureTask
    settings: ControllerSettings

    def __init__(self, task: PostureTask, gate: Gate, settings: ControllerSettings) -> None:
        super().__init__(task, gate, settings)
        self._target: Sequence[float] = ()
        self._strides = (task.robot.max_velocity / task.robot.settings.rate).tolist()
        self._ramps = False

    def aim(self, subgoal: SubGoal, situation: Situation) -> None:
        """Take up a sub-goal. The ways to the start posture are sub-goals too, with index -1."""

    def act(self, target: Sequence[float], observation: Observation) -> Sequence[float]:
        """Return the command that pulls the joints to `target`, before any limit."""
        interface, settings = self.robot.settings.command_interface, self.settings
        if interface == "position":
            return target  # The stiff loop runs on the robot, where no delay can shake it.
        damping = settings.damping if interface == "effort" else 0.0
        joints = zip(target, observation.position, observation.velocity, strict=True)
        return [settings.stiffness * (goal - at) - damping * rate for goal, at, rate in joints]

    def learn(self, situation: Situation, distance: float, reached: bool, seconds: float) -> None:
        """Learn from the tick just past, which ended `distance` from the sub-goal."""

    def rest(self, success: bool = False) -> None:
        """End the sub-goal. Until the next, `act` holds the last target."""

    def command(self, observation: Observation) -> list[float]:
        self._target = self._target or self._here(observation)
        if self._ramps:
            self._target = [
                min(max(goal, at - stride), at + stride)
                for goal, at, stride in zip(self.goal, self._target, self._strides, strict=True)
            ]
        return list(self.act(self._target, observation))

    def begin(self, subgoal: SubGoal, observation: Observation) -> None:
        self._subgoal, self._referee = (
            subgoal,
            Referee(self.task, subgoal, observation, self.on_hardware),
        )
        self._head_for(subgoal, observation)
        self.aim(subgoal, self.task.assess(observation))

    def halt(self) -> None:
        self._target, self._ramps = (), False
        self.rest()

    def take_over(self, setpoints: Sequence[float]) -> None:
        self._target = setpoints

    def teleport(self, observation: Observation) -> None:
        self._head_for(self._subgoal, observation)

    def observe(self, observation: Observation) -> Result | None:
        situation, referee = self.task.assess(observation), self._referee
        on_the_way = self.gate.lagging or self._target != referee.target
        ending = referee.watch(
            observation, situation, on_the_way and observation.time < self._overdue
        )
        self.goal = referee.target
        if not self._ramps:
            self._target = self.goal if self._subgoal.phase is Phase.PURSUE else self._homewards()
        self.learn(situation, referee.distance, referee.reached, referee.seconds)
        if ending is None:
            return None
        self._ramps = False
        self.rest(ending is Ending.SUCCESS)
        return Result(ending, referee.reached, situation)

    def _head_for(self, subgoal: SubGoal, observation: Observation) -> None:
        gentle = subgoal.phase is not Phase.PURSUE and self.task.config.trials.return_speed < 1
        interface = self.robot.settings.command_interface
        # Added to a set-point that is still far ahead, the actor's part would be cut off by the
        # speed limit. Added to one that ramps there, it times each joint.
        self._ramps = subgoal.phase is Phase.PURSUE and interface == "position"
        self.goal = self.robot.nearest(subgoal.target, observation.position)
        if not self._ramps:
            self._target = self._here(observation) if gentle else self.goal
        robot, share = self.robot, self.task.config.trials.return_speed
        way = np.abs(np.subtract(self.goal, observation.position)) / robot.max_velocity / share
        self._overdue = (
            observation.time + (2 * way.max() + SLACK + robot.settings.ramp_time) * SECOND
        )

    def _here(self, observation: Observation) -> list[float]:
        """Return the set-point under which a robot that sags stays where it is."""
        return (observation.position + self.gate.sag).tolist()

    def _homewards(self) -> Sequence[float]:
        """Return the next set-point on a straight line to the start, at the return speed."""
        robot, share = self.robot, self.task.config.trials.return_speed
        way = np.subtract(self._referee.target, self._target)
        ticks = np.max(np.abs(way) / robot.max_velocity) / share * robot.settings.rate
        return (
            self._referee.target
            if ticks <= 1 or share == 1
            else (self._target + way / ticks).tolist()
        )
