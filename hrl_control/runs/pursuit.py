"""The skill's side of a trial: taking sub-goals, ending them and keeping its checkpoint."""

import math
from collections.abc import Sequence

from hrl_control.contract import SECOND, Ending, Observation, Outcome, Phase, Situation, SubGoal
from hrl_control.controllers.controller import Controller
from hrl_control.robots.limits import Limiter
from hrl_control.runs.checkpoints import Checkpoints
from hrl_control.seeding import Stream, generator
from hrl_control.tasks.task import Task

STILL_TIME = 0.2  # s, over which speed is averaged


class Pursuit:
    """Runs the controller on one sub-goal at a time.

    It starts trial n as it was after trial n - 1, from the checkpoint if need be. So an
    interrupted trial is forgotten, and a restarted process rejoins.
    """

    def __init__(self, task: Task, checkpoints: Checkpoints | None) -> None:
        self.task, self._checkpoints = task, checkpoints
        self.skill = Controller(task.robot, task.circular, task.config.controller)
        self.limiter = Limiter(task.robot)
        self.subgoal: SubGoal | None = None
        self.outcome: Outcome | None = None
        """That of `subgoal`, once it has ended."""
        self._trials_done: int | None = None
        self._trial: int | None = None
        self._resting_at: Sequence[float] = ()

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
                self.skill.restore(self._checkpoints.load("controller", subgoal.trial - 1))
            self._trials_done, self._trial = None, subgoal.trial
            random = generator(self.task.config.seed, Stream.SKILL, subgoal.trial)
            self.skill.begin_trial(random, subgoal.explore)
        elif subgoal.trial != self._trial:
            self.abort()
        return True

    def tick(self, observation: Observation) -> list[float] | Outcome:
        """Return the command for an observation, or the outcome if the sub-goal ends with it."""
        subgoal = self.subgoal
        assert subgoal is not None
        situation = self.task.judge(observation)
        target = self.task.robot.nearest(subgoal.target, observation.position)
        if self._started is None:
            self._started = self._time = observation.time
            self._reached, self._held, self._speed = False, 0, 0.0
            self.skill.begin(subgoal, situation)
            return self._command(target, observation)

        step, self._time = observation.time - self._time, observation.time
        distance = math.dist(target, observation.position)
        self._reached |= distance <= self.task.config.subgoals.tolerance
        self.skill.observe(situation, distance, self._reached, step / SECOND)
        elapsed = (observation.time - self._started) / SECOND
        if subgoal.phase is Phase.PURSUE:
            ending = self._pursuit_ending(situation, elapsed, step)
        else:
            ending = Ending.DONE if self._is_home(subgoal.phase, elapsed) else None
        if ending is None:
            return self._command(target, observation)

        self.skill.rest()
        self._resting_at = target
        if subgoal.phase is Phase.RETURN:
            if self._checkpoints:
                self._checkpoints.save("controller", subgoal.trial, self.skill.to_arrays())
            self._trials_done, self._trial = subgoal.trial, None
        state = tuple(situation.state.tolist())
        self.outcome = Outcome(
            subgoal.id, ending, self._reached, self._started, self._time, situation.progress, state
        )
        return self.outcome

    def hold(self, observation: Observation) -> list[float]:
        """Return the command for a tick between sub-goals: stay at the target, or in place."""
        self._resting_at = self._resting_at or observation.position
        return self._command(self._resting_at, observation)

    def abort(self) -> None:
        """Give up the trial, so that the planner discards it."""
        self._trial, self._resting_at = None, ()
        self.skill.rest()
        if self.subgoal and self.active:
            state = (0.0,) * len(self.task.state_names)
            self.outcome = Outcome(self.subgoal.id, Ending.ABORTED, False, 0, 0, 0.0, state)

    def _command(self, target: Sequence[float], observation: Observation) -> list[float]:
        return self.limiter(self.skill.act(target, observation), observation)

    def _pursuit_ending(self, situation: Situation, elapsed: float, step: int) -> Ending | None:
        """A sub-goal outlasts its duration while the robot is at the task's goal."""
        rule, subgoals = self.task.settings, self.task.config.subgoals
        if situation.failed:
            return Ending.FAILURE
        if not situation.at_goal:
            self._held = 0
            over = elapsed >= subgoals.duration or (subgoals.end_on_arrival and self._reached)
            return Ending.DONE if over else None

        speed = max(map(abs, situation.state[len(situation.state) // 2 :].tolist()))
        share = 1 - math.exp(-step / SECOND / STILL_TIME) if self._held else 1
        self._speed += share * (speed - self._speed)
        self._held += step
        if self._held > rule.hold_time * SECOND and self._speed < rule.still_speed:
            return Ending.SUCCESS
        return Ending.DONE if elapsed >= subgoals.duration + 2 * rule.hold_time else None

    def _is_home(self, phase: Phase, elapsed: float) -> bool:
        trials = self.task.config.trials
        if self.limiter.lagging or (phase is Phase.START and elapsed < trials.start_time):
            return False
        return self._reached or elapsed >= trials.return_time
