"""Running a learned policy without exploration."""

import math
from collections.abc import Callable, Mapping
from pathlib import Path

from hrl_control.runs.assembly import build_task
from hrl_control.runs.direct import run_directly
from hrl_control.runs.fit import require_fit
from hrl_control.runs.folder import load_policy, open_config
from hrl_control.runs.history import History
from hrl_control.runs.options import RunOptions
from hrl_control.runs.resolving import FROZEN
from hrl_control.runs.supervisor import Supervisor, refuse_team
from hrl_control.runs.training import simulate
from hrl_control.simulation.world import World
from hrl_control.skills.runner import SkillRunner
from hrl_control.tasks.files import with_changes

PERTURBED = {
    "simulator.calm_trials": 0,
    "simulator.time_step": 0.001,
    "simulator.variation": 0.1,
    "simulator.position_noise": math.radians(0.5),
    "simulator.velocity_noise": math.radians(5),
    "simulator.max_delay": 0.02,
}
CALM = {key: 0 for key in PERTURBED if key != "simulator.time_step"}
"""Disturbances are for training, unless an evaluation asks for them."""


def evaluate(
    run: Path,
    episodes: int,
    changes: Mapping[str, object],
    on_tick: Callable[[World, Supervisor], None] | None = None,
    trust_code: bool = False,
) -> History:
    """Return the trials of the run's latest policy. The run's folder is only read.

    With `on_tick`, the world has the robot's visuals, for a camera.
    """
    stored = open_config(run, trust_code)
    require_fit(run, stored, config := with_changes(stored, {**CALM, **changes, **FROZEN}))
    task = build_task(config)
    refuse_team(task)
    policy = load_policy(run)
    history = History(policy["planner"])
    supervisor, runner = Supervisor(task, history, trials=episodes), SkillRunner(task)
    runner.restore(policy)
    with simulate(task, RunOptions(), visuals=bool(on_tick)) as world:
        watch = (lambda: on_tick(world, supervisor)) if on_tick else None
        run_directly(supervisor, runner, world, on_tick=watch)
    return history
