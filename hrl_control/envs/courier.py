"""The courier as an environment."""

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np

from hrl_control.core.contract import Ending, Phase, SubGoal, Vector
from hrl_control.core.errors import UserError
from hrl_control.envs.joints import Step
from hrl_control.runs.direct import pursue
from hrl_control.runs.dispatch import Dispatch, Report
from hrl_control.runs.evaluation import CALM
from hrl_control.runs.options import RunOptions
from hrl_control.runs.training import simulate
from hrl_control.skills.drive import DriveSkill
from hrl_control.tasks.catalogue import build_task
from hrl_control.tasks.courier import Courier
from hrl_control.tasks.files import read_task, with_changes


class CourierEnv(gymnasium.Env[Any, Any]):
    """An action is a sub-goal, an observation the planner's cell, and the reward 1 at success."""

    def __init__(self, task: str = "courier", changes: Mapping[str, Any] | None = None) -> None:
        built = build_task(with_changes(read_task(task), {**CALM, **(changes or {})}))
        if not isinstance(built, Courier) or built.team:
            raise UserError("Courier-v0 needs a task of the type courier, without a team")
        self._task, self._dispatch = built, Dispatch(built, 0)
        self._world = simulate(built, RunOptions())
        self.observation_space = gymnasium.spaces.MultiDiscrete(
            [len(built.domains[name]) for name in built.variables]
        )
        self.action_space = gymnasium.spaces.Discrete(built.subgoal_count)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        super().reset(seed=seed)
        self._trial, self._steps = int(self.np_random.integers(1, 2**62)), 0
        self._world.reset(self._trial)
        self._driving = DriveSkill(self._task, None)
        seen, *_, info = self._pursue(Phase.START, -1)
        return seen, info

    def step(self, action: int) -> Step:
        self._steps += 1
        return self._pursue(Phase.PURSUE, int(action))

    def close(self) -> None:
        self._world.close()

    def _pursue(self, phase: Phase, index: int) -> Step:
        task, subgoal = self._task, SubGoal(self._steps, self._trial, phase, index, ())
        outcome = pursue(subgoal, self._driving, self._world)
        report = Report(0, self._trial, index, outcome.ending, outcome.state, "")
        outcome = self._dispatch.amend(outcome, [report])
        state, success = np.array(outcome.state), outcome.ending is Ending.SUCCESS
        facts = task.facts(state)
        seen = np.array([task.domains[name].index(facts[name]) for name in task.variables])
        info = {"is_success": success, "action_mask": task.available(state).astype(np.int8)}
        cut = self._steps >= task.config.trials.max_subgoals
        return seen, float(success), outcome.ending is not Ending.DONE, cut, info
