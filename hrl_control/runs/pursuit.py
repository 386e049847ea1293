"""A skill's side of a trial: taking sub-goals, reporting them and keeping its checkpoint."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from hrl_control.contract import Ending, Learner, Observation, Outcome, Phase, Situation, SubGoal
from hrl_control.robots.limits import Limiter
from hrl_control.robots.trajectory import Trajectory
from hrl_control.runs.checkpoints import Checkpoints
from hrl_control.seeding import Stream, generator
from hrl_control.tasks.task import Task

Command = list[float] | Trajectory | None
"""One value a joint, or a trajectory, or None to leave the last trajectory in force."""


class Verdict(NamedTuple):
    ending: Ending
    reached: bool
    situation: Situation
    cost: float = 0.0


class Pursuit(ABC):
    """Runs a skill on one sub-goal at a time. A later sub-goal pre-empts an earlier one.

    It starts trial n as it was after trial n - 1, from the checkpoint if need be. So an
    interrupted trial is forgotten, and a restarted process rejoins.
    """

    skill: Learner

    def __init__(self, task: Task, checkpoints: Checkpoints | None) -> None:
        self.task, self._checkpoints = task, checkpoints
        self.limiter = Limiter(task.robot)
        self.subgoal: SubGoal | None = None
        self.outcome: Outcome | None = None
        """That of `subgoal`, once it has ended."""
        self._trials_done: int | None = None
        self._trial: int | None = None

    @property
    def active(self) -> bool:
        return self.subgoal is not None and self.outcome is None

    def accept(self, subgoal: SubGoal) -> bool:
        """Take up a sub-goal, unless it is a repeated or a late one."""
        if self.subgoal and subgoal.id <= self.subgoal.id:
            return False
        self.subgoal, self.outcome = subgoal, None
        self._started: int | None = None
        if subgoal.phase is Phase.START:
            if self._checkpoints and self._trials_done != subgoal.trial - 1:
                self.skill.restore(
                    self._checkpoints.load(self.task.config.skill, subgoal.trial - 1)
                )
            self._trials_done, self._trial = None, subgoal.trial
            random = generator(self.task.config.seed, Stream.SKILL, subgoal.trial)
            self.skill.begin_trial(random, subgoal.explore)
        elif subgoal.trial != self._trial:
            self.abort()
        return True

    def tick(self, observation: Observation) -> Command | Outcome:
        """Return the command for an observation, or the outcome if the sub-goal ends with it."""
        subgoal = self.subgoal
        assert subgoal is not None
        if self._started is None:
            self._started = observation.time
            self._begin(subgoal, observation)
        elif verdict := self._observe(subgoal, observation):
            ending, reached, situation, cost = verdict
            if ending is Ending.ABORTED:
                self._trial = None
            elif subgoal.phase is Phase.RETURN:
                self._end_trial(subgoal.trial)
                self._trials_done, self._trial = subgoal.trial, None
            span, state = (self._started, observation.time), tuple(situation.state.tolist())
            self.outcome = Outcome(
                subgoal.id, ending, reached, *span, situation.progress, state, cost
            )
            return self.outcome
        return self.command(observation)

    def abort(self) -> None:
        """Give up the trial, so that the planner discards it, and stay in place."""
        self._trial = None
        self._halt()
        if self.subgoal and self.active:
            state = (0.0,) * len(self.task.state_names)
            self.outcome = Outcome(self.subgoal.id, Ending.ABORTED, False, 0, 0, 0.0, state)

    @abstractmethod
    def command(self, observation: Observation) -> Command:
        """Return the command for a tick. Between sub-goals, it holds the last target."""

    @abstractmethod
    def stop(self, observation: Observation) -> Command:
        """Return the command to leave in force for good."""

    @abstractmethod
    def _begin(self, subgoal: SubGoal, observation: Observation) -> None: ...

    @abstractmethod
    def _observe(self, subgoal: SubGoal, observation: Observation) -> Verdict | None: ...

    @abstractmethod
    def _halt(self) -> None: ...

    def _end_trial(self, trial: int) -> None:
        if self._checkpoints:
            self._checkpoints.save(self.task.config.skill, trial, self.skill.to_arrays())
