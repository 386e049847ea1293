"""Every planner on the courier task, a discovered hierarchy on unseen maps, and a team."""

import gc
import itertools
import math
import os
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from bench.tools import BIN, SEEDS, header, peak_memory, row, setting, spread, trials_of
from hrl_control.core.checkpoints import Checkpoints
from hrl_control.planners.settings import BUILT_IN
from hrl_control.runs.assembly import build_task
from hrl_control.runs.direct import run_directly
from hrl_control.runs.evaluation import evaluate
from hrl_control.runs.folder import open_run
from hrl_control.runs.options import RunOptions
from hrl_control.runs.supervisor import Supervisor
from hrl_control.runs.training import simulate, train
from hrl_control.skills.runner import SkillRunner
from hrl_control.tasks.files import read_task, with_changes

PLANNERS = list(BUILT_IN)
BUDGET = 15_000  # robot seconds, on the large map
QUICK = 12  # wall seconds; a slower run gets one seed, and not three
DELIVERIES = 50
FLAT_OPTIMISM = 0.1  # the best of 0.1, 0.3, 0.6 and 1 on other maps


def floor(seed, rows, columns):
    """Return a map of nine rooms of that size, with its doors and four stations at random."""
    random = np.random.default_rng(seed)
    signs = np.full((3 * rows + 4, 3 * columns + 4), ".")
    signs[:: rows + 1] = signs[:, :: columns + 1] = "#"
    for station, cell in zip("ABCD", random.permutation(np.argwhere(signs == ".")), strict=False):
        signs[tuple(cell)] = station
    for wall, room in itertools.product((1, 2), range(3)):
        signs[wall * (rows + 1), room * (columns + 1) + 1 + random.integers(columns)] = "."
        signs[room * (rows + 1) + 1 + random.integers(rows), wall * (columns + 1)] = "."
    return "\n".join(map("".join, signs))


def task_of(kind, seed, changes):
    changes = {"planner.type": kind, "seed": seed, **changes}
    return build_task(with_changes(read_task("courier"), changes))


def learn(kind, seed, changes, budget):
    """Run as `hrl train` does. A decision lasts from an outcome to the next sub-goal."""
    task, waits = task_of(kind, seed, changes), []
    with TemporaryDirectory() as out:
        options = RunOptions(out=out)
        with simulate(task, options) as world, open_run(options, task) as history:
            supervisor = Supervisor(task, history)
            hear = supervisor.hear

            def timed(outcome):
                ends_trial, began = supervisor.subgoal.phase == "return", time.perf_counter()
                hear(outcome)
                waits.extend([] if ends_trial else [time.perf_counter() - began])

            supervisor.hear, runner = timed, SkillRunner(task, Checkpoints(Path(out)))
            gc.freeze()  # as the nodes do
            run_directly(supervisor, runner, world, stop=lambda: world.time > budget * 1e9)
        result = history.summary() | {"memory": peak_memory(os.getpid()), "waits": waits}
        if history.passed >= task.config.trials.streak:
            result["success"] = evaluate(Path(out), 100, {"seed": seed + 100}).successes
        return result


def table(changes, budget, planners):
    header("planner", "seeds", "robot s", "wall s", "MB", "eval %", "ms: median, 99.9 %, longest")
    for kind in planners:
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
            runs = [pool.submit(learn, kind, SEEDS[0], changes, budget).result()]
            if runs[0]["wall_seconds"] < QUICK:
                runs += pool.map(learn, [kind] * 2, SEEDS[1:3], [changes] * 2, [budget] * 2)
        keys, over = (
            ("robot_seconds", "wall_seconds", "memory"),
            "" if "success" in runs[0] else "> ",
        )
        robot, wall, memory = (f"{median(each[key] for each in runs):.0f}" for key in keys)
        waits = np.quantile([wait for each in runs for wait in each["waits"]], [0.5, 0.999, 1])
        rates = " ".join(str(each.get("success", "-")) for each in runs)
        decision = ", ".join(f"{1000 * each:.2f}" for each in waits)
        row(kind, len(runs), over + robot, over + wall, memory, rates, decision)


def small(planners=PLANNERS):
    table({}, math.inf, planners)


def large(planners=PLANNERS):
    changes = {"trials.max_subgoals": 400, "planner.optimism": 0.3, "planner.patience": 40}
    table(changes | {"scene.map": floor(SEEDS[0], 5, 6)}, BUDGET, planners)


def series(kind, seed):
    """Return the robot seconds of the first deliveries on a map that is new to the planner."""
    changes = {"scene.map": floor(seed, 3, 4), "trials.max_subgoals": 100_000}
    changes |= {"planner.optimism": FLAT_OPTIMISM} if kind != "hexq" else {}
    with TemporaryDirectory() as out:
        history = train(task_of(kind, seed, changes), RunOptions(out=out, trials=DELIVERIES))
    assert history.successes == DELIVERIES
    return history.summary()["robot_seconds"]


def discovery():
    with ProcessPoolExecutor() as pool:
        own, flat = (list(pool.map(series, [kind] * 6, SEEDS[:6])) for kind in ("hexq", "q_lambda"))
    header("maps", "hexq robot s", "q_lambda robot s", "ratio")
    row(len(own), spread(own), spread(flat), spread(np.divide(own, flat), 2))


def shift(out, names, seed, changes):
    """Return the parcels for each 1000 steps, over the last 10 of 30 trials."""
    options = ["--seed", seed, "--trials", 30, *setting(changes | {"task.team": names})]
    commands = [
        [BIN / "hrl", "up", "couriers", "--no-record", "--namespace", name, "--out", out / name]
        for name in names
    ]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    children = [subprocess.Popen(list(map(str, each + options)), **quiet) for each in commands]
    assert not any([child.wait() for child in children])  # noqa: C419
    trials = trials_of(out / names[0])[20:]
    assert all(trial["success"] == "1" for trial in trials)
    return 20 * 1000 * len(trials) / sum(len(trial["subgoals"].split()) for trial in trials)


def team(seeds=SEEDS[:2]):
    os.environ["ROS_DOMAIN_ID"] = "98"
    header("couriers", "parcels in 1000 steps, by seed")
    for name, names, changes in [
        ("two that cooperate", ["red", "blue"], {}),
        ("two selfish ones", ["red", "blue"], {"planner.cooperate": False}),
        ("one", ["red"], {}),
    ]:
        with TemporaryDirectory() as out:
            rates = [shift(Path(out) / str(seed), names, seed, changes) for seed in seeds]
        row(name, " ".join(f"{rate:.0f}" for rate in rates))


def main():
    for part in (small, large, discovery, team):
        print(f"\n### {part.__name__}\n", flush=True)
        part()
