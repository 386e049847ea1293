"""The trial loop: the planner's side of a run, driven by outcomes."""

import itertools
import logging
import math
from collections.abc import Callable, Sequence

import numpy as np

from hrl_control.core.contract import SECOND, Ending, Outcome, Phase, SubGoal
from hrl_control.core.errors import UserError
from hrl_control.core.seeding import Stream, generator
from hrl_control.planners.catalogue import build_planner
from hrl_control.planners.planner import Step
from hrl_control.runs.history import History, Trial
from hrl_control.subgoals.catalogue import build_space
from hrl_control.subgoals.space import Report
from hrl_control.tasks.task import Task

WARN_AFTER_TRIALS = 5

logger = logging.getLogger(__name__)


def refuse_team(task: Task) -> None:
    if task.team:
        raise UserError(
            f"a team runs as nodes; run 'hrl up' with each --namespace of {', '.join(task.team)}, "
            "and add --policy to try what it has learned"
        )


class Supervisor:
    """Offers one sub-goal at a time in `subgoal`, which is None once the run is over.

    Whoever runs it puts the robot back in its start state before each START sub-goal.
    """

    def __init__(
        self,
        task: Task,
        history: History,
        *,
        trials: int = 0,
        robot_minutes: float = 0.0,
        first_id: int = 1,
        member: int = 0,
        on_trial: Callable[[History], None] = lambda _: None,
    ) -> None:
        self.task, self.history, self._trials, self._on_trial = task, history, trials, on_trial
        self._minutes = robot_minutes
        self.space = build_space(task, member)
        self.planner = build_planner(self.space, task.config.planner, task.config.hierarchy)
        self.planner.restore(history.planner_arrays())
        self._ids = itertools.count(first_id)
        self.subgoal: SubGoal | None = None
        self._begin_trial()

    def hear(self, outcome: Outcome, team: Sequence[Report] = ()) -> bool:
        """Go on from an outcome. Return False, and do nothing, unless it is that of `subgoal`.

        In a team, each outcome before the way back comes with all members' reports.
        """
        subgoal = self.subgoal
        if subgoal is None or outcome.id != subgoal.id:
            return False
        if subgoal.phase is not Phase.RETURN:
            outcome = self.space.amend(outcome, team or [self.report(outcome)])
            others = (each.intent for i, each in enumerate(team) if i != self.space.member)
            self.planner.others = " ".join(others)
        if outcome.ending is Ending.ABORTED:
            self.start_again()
        elif subgoal.phase is Phase.START:
            self._started = outcome.started
            self._choose(outcome)
        elif subgoal.phase is Phase.PURSUE:
            self._learn(subgoal, outcome)
        else:
            self._end_trial(outcome)
        return True

    def report(self, outcome: Outcome) -> Report:
        subgoal, seed = self.subgoal, self.task.config.seed
        assert subgoal
        intent = self.planner.intent
        return Report(seed, subgoal.trial, subgoal.index, outcome.ending, outcome.state, intent)

    def start_again(self) -> None:
        logger.warning("Trial %d was interrupted, and starts again.", len(self.history.trials) + 1)
        self.planner.restore(self.history.planner_arrays())
        self._begin_trial()

    def _begin_trial(self) -> None:
        history, rule = self.history, self.task.config.trials
        done, passed = len(history.trials), history.passed >= rule.streak
        if history.is_over(rule, self._trials, self._minutes):
            self.subgoal = None
            return
        # Successes may be owed to exploration noise, so a run ends only by some without any.
        test = history.successes >= rule.successes and history.streak >= rule.streak
        self._explore = passed or not test or done < rule.minimum
        random = generator(self.task.config.seed, Stream.PLANNER, done + 1)
        self.planner.budget_left = 1 - history.seconds / (60 * self._minutes or math.inf)
        self.planner.begin_trial(random, self._explore)
        self._chosen: list[int] = []
        self.ending = ""
        """That of the trial, once the robot is on its way back."""
        self._reached, self._reward, self._progress, self._cost = 0, 0.0, 0.0, 0.0
        self._offer(Phase.START)

    def _choose(self, outcome: Outcome) -> None:
        self._state, self._progress_before = np.array(outcome.state), outcome.progress
        self._chosen.append(self.planner.choose(self._state))
        self._offer(Phase.PURSUE, self._chosen[-1])

    def _learn(self, subgoal: SubGoal, outcome: Outcome) -> None:
        settings, terminal = self.planner.settings, outcome.ending is not Ending.DONE
        success = outcome.ending is Ending.SUCCESS
        reward = settings.success_reward * success
        reward += settings.subgoal_reward * outcome.reached * (1 + outcome.progress) / 2
        reward += settings.failure_reward * (outcome.ending is Ending.FAILURE)
        reward += settings.progress_reward * (outcome.progress - self._progress_before)
        reward -= settings.cost_weight * outcome.cost
        seconds, state = (outcome.ended - outcome.started) / SECOND, np.array(outcome.state)
        last = terminal or len(self._chosen) >= self.task.config.trials.max_subgoals
        self.planner.learn(
            Step(self._state, subgoal.index, reward, seconds, state, terminal, success, last)
        )
        self._reached += outcome.reached
        self._reward += reward
        self._cost += outcome.cost
        self._progress = max(self._progress, outcome.progress)
        if last:
            self.ending = outcome.ending.value if terminal else "time_limit"
            self._offer(Phase.RETURN)
        else:
            self._choose(outcome)

    def _end_trial(self, outcome: Outcome) -> None:
        trial = Trial(
            ending=self.ending,
            nanoseconds=outcome.ended - self._started,
            reward=self._reward,
            progress=self._progress,
            reached=self._reached,
            test=not self._explore,
            subgoals=" ".join(map(str, self._chosen)),
            cost=self._cost if self.task.has_cost else None,
        )
        self.history.add(trial, self.planner.to_arrays())
        self._on_trial(self.history)
        trials = self.history.trials
        if len(trials) == WARN_AFTER_TRIALS and not any(each.reached for each in trials):
            logger.warning(
                "No sub-goal was reached in %d trials. Check that the robot follows its commands, "
                "and that subgoals.duration and subgoals.tolerance are large enough.",
                len(trials),
            )
        self._begin_trial()

    def _offer(self, phase: Phase, index: int = -1) -> None:
        start = tuple(self.task.robot.start.tolist())
        target = self.space.targets[index] if phase is Phase.PURSUE else start
        trial = len(self.history.trials) + 1
        left = self.planner.budget_left
        self.subgoal = SubGoal(next(self._ids), trial, phase, index, target, self._explore, left)
