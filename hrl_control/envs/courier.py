"""The courier as an environment."""

from collections.abc import Mapping
from typing import Any, cast

import gymnasium
import numpy as np

from hrl_control.core.contract import Ending, Phase, SubGoal, Vector
from hrl_control.core.errors import UserError
from hrl_control.envs.joints import Step
from hrl_control.runs.assembly import build_task
from hrl_control.runs.direct import pursue
from hrl_control.runs.evaluation import CALM
from hrl_control.runs.options import RunOptions
from hrl_control.runs.training import simulate
from hrl_control.skills.runner import SkillRunner
from hrl_control.subgoals.cells import Cells
from hrl_control.subgoals.space import Report
from hrl_control.tasks.courier import Courier
from hrl_control.tasks.files import read_task, with_changes


class CourierEnv(gymnasium.Env[Any, Any]):
    """An action is a sub-goal, an observation the planner's cell, and the reward 1 at success."""

    def __init__(self, task: str = "courier", changes: Mapping[str, Any] | None = None) -> None:
        built = build_task(with_changes(read_task(task), {**CALM, **(changes or {})}))
        self._task, self._space = built, Cells(cast(Courier, built))
        if built.team:
            raise UserError("Courier-v0 needs a task without a team")
        self._world = simulate(built, RunOptions())
        self.observation_space = gymnasium.spaces.MultiDiscrete(
            [len(self._space.domains[name]) for name in self._space.variables]
        )
        self.action_space = gymnasium.spaces.Discrete(len(self._space.targets))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        super().reset(seed=seed)
        self._trial, self._steps = int(self.np_random.integers(1, 2**62)), 0
        self._world.reset(self._trial)
        self._runner = SkillRunner(self._task)
        seen, *_, info = self._pursue(Phase.START, -1)
        return seen, info

    def step(self, action: int) -> Step:
        self._steps += 1
        return self._pursue(Phase.PURSUE, int(action))

    def close(self) -> None:
        self._world.close()

    def _pursue(self, phase: Phase, index: int) -> Step:
        space, subgoal = self._space, SubGoal(self._steps, self._trial, phase, index, ())
        outcome = pursue(subgoal, self._runner, self._world)
        report = Report(0, self._trial, index, outcome.ending, outcome.state, "")
        outcome = space.amend(outcome, [report])
        state, success = np.array(outcome.state), outcome.ending is Ending.SUCCESS
        facts = space.facts(state)
        seen = np.array([space.domains[name].index(facts[name]) for name in space.variables])
        info = {"is_success": success, "action_mask": space.available(state).astype(np.int8)}
        cut = self._steps >= self._task.config.trials.max_subgoals
        return seen, float(success), outcome.ending is not Ending.DONE, cut, info
