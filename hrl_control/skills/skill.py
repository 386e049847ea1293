"""A skill's side of a trial: taking sub-goals, reporting them and keeping its checkpoint."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hrl_control.core.checkpoints import Checkpoints
from hrl_control.core.contract import (
    Ending,
    Learner,
    Observation,
    Outcome,
    Phase,
    Situation,
    SubGoal,
)
from hrl_control.core.seeding import Stream, generator
from hrl_control.robots.trajectory import Command
from hrl_control.tasks.task import Task


class Result(NamedTuple):
    ending: Ending
    reached: bool
    situation: Situation
    cost: float = 0.0


class Skill(ABC):
    """Pursues one sub-goal at a time. A later sub-goal pre-empts an earlier one.

    It starts trial n as it was after trial n - 1, from the checkpoint if need be. So an
    interrupted trial is forgotten, and a restarted process rejoins.
    """

    learner: Learner
    goal: Sequence[float]
    """The joint positions that it is making for."""
    compiles = True
    """Whether its first tick may wait for Numba."""
    teleports = False
    """Whether the second tick of each trial shows a simulated robot that has just been reset."""
    on_hardware = False
    """Whether nothing but its own commands brings the robot to its start."""
    setbacks = 0
    """The safety stops so far. A trial that one ended is not explored in the same way again."""

    def __init__(self, task: Task, checkpoints: Checkpoints | None) -> None:
        self.task, self._checkpoints = task, checkpoints
        self.gate, self.goal = task.gate(), task.robot.start.tolist()
        self.subgoal: SubGoal | None = None
        self.outcome: Outcome | None = None
        """That of `subgoal`, once it has ended."""
        self.refusal = ""
        """Why that outcome calls for a stop, if it does."""
        self._trials_done: int | None = None
        self._trial: int | None = None
        self._saved: int | None = None

    @property
    def active(self) -> bool:
        return self.subgoal is not None and self.outcome is None

    def accept(self, subgoal: SubGoal) -> bool:
        """Take up a sub-goal, unless it is a repeated or a late one."""
        if self.subgoal and subgoal.id <= self.subgoal.id:
            return False
        self.subgoal, self.outcome, self.refusal = subgoal, None, ""
        self.goal = subgoal.target or self.goal
        self._started: int | None = None
        self._reset_due = self.teleports and subgoal.phase is Phase.START
        if subgoal.phase is Phase.START:
            if self._checkpoints and self._trials_done != subgoal.trial - 1:
                self.learner.restore(
                    self._checkpoints.load(self.task.config.skill, subgoal.trial - 1)
                )
            self._trials_done, self._saved, self._trial = None, None, subgoal.trial
            random = generator(self.task.config.seed, Stream.SKILL, subgoal.trial)
            random = random.spawn(self.setbacks)[-1] if self.setbacks else random
            self.learner.budget_left = subgoal.budget_left
            self.learner.begin_trial(random, subgoal.explore)
        elif subgoal.trial != self._trial:
            self.abort()
        return True

    def tick(self, observation: Observation) -> Command | Outcome:
        """Return the command for an observation, or the outcome if the sub-goal ends with it."""
        subgoal = self.subgoal
        assert subgoal is not None
        if self._reset_due and self._started is not None:
            self._reset_due = False
            self._forget(subgoal, observation)
        if self._started is None:
            self._started = observation.time
            self._begin(subgoal, observation)
        elif result := self._observe(subgoal, observation):
            ending, reached, situation, cost = result
            if self.on_hardware and subgoal.phase is Phase.START and not reached:
                ending, self.refusal = Ending.ABORTED, self._astray(observation)
            if ending is Ending.ABORTED:
                self._trial = None
            elif subgoal.phase is Phase.RETURN:
                self._end_trial()
                self._trials_done, self._trial = subgoal.trial, None
            span, state = (self._started, observation.time), tuple(situation.state.tolist())
            self.outcome = Outcome(
                subgoal.id, ending, reached, *span, situation.progress, state, cost
            )
            return self.outcome
        return self.command(observation)

    @property
    def unsaved(self) -> bool:
        """Whether `outcome` ends a trial, so that `save` must come before the planner hears it."""
        return self._trials_done not in (None, self._saved)

    def save(self) -> None:
        if self._checkpoints and self._trials_done:
            self._checkpoints.save(
                self.task.config.skill, self._trials_done, self.learner.to_arrays()
            )
        self._saved = self._trials_done

    def abort(self) -> None:
        """Give up the trial, so that the planner discards it, and go on from where the robot is."""
        self._trial = None
        self._halt()
        if self.subgoal and self.active:
            state = (0.0,) * len(self.task.state_names)
            self.outcome = Outcome(self.subgoal.id, Ending.ABORTED, False, 0, 0, 0.0, state)

    def postpone(self, nanoseconds: int) -> None:  # noqa: B027
        """Hear that the last command went out this long after its observation."""

    @abstractmethod
    def command(self, observation: Observation) -> Command:
        """Return the command for a tick. Between sub-goals, it holds the last target."""

    @abstractmethod
    def _begin(self, subgoal: SubGoal, observation: Observation) -> None: ...

    @abstractmethod
    def _observe(self, subgoal: SubGoal, observation: Observation) -> Result | None: ...

    @abstractmethod
    def _halt(self) -> None: ...

    def _forget(self, subgoal: SubGoal, observation: Observation) -> None:
        """Keep nothing of how the last trial ended, so that a resumed run is the same run."""
        self.gate.take_over(())

    def _astray(self, observation: Observation) -> str:
        robot, position = self.task.robot, observation.position
        gaps = np.abs(np.subtract(robot.nearest(robot.start.tolist(), position), position))
        return (
            f"the robot does not reach its start posture: '{robot.names[gaps.argmax()]}' is "
            f"{gaps.max():.3g} away"
        )

    def _end_trial(self) -> None:  # noqa: B027
        """Learn from the trial as a whole."""
