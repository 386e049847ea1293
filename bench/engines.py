"""The stand-up learned in each physics engine, and tested under disturbance in both."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from bench.tools import STANDUP_SEEDS, header, hrl, row, setting, success_rate

ENGINES = "pybullet", "mujoco"
BOLDER = {"planner.review_temperature": 0.25, "planner.review_trials": 140}
RUNS = ("pybullet", 40, {}), ("mujoco", 40, {}), ("mujoco", 80, {}), ("mujoco", 40, BOLDER)


def rates(engine, minutes, changes, seed):
    with TemporaryDirectory() as folder:
        run, options = Path(folder), ("--seed", seed, "--robot-minutes", minutes)
        hrl(
            "train",
            "standup",
            "--out",
            run,
            *options,
            *setting(changes | {"simulator.engine": engine}),
        )
        test = "--perturb", "--episodes", 50, "--seed", seed + 1000, "--set"
        return [success_rate(run, *test, f"simulator.engine={each}") for each in ENGINES]


def main(runs=RUNS, seeds=STANDUP_SEEDS[:5]):
    header("learned in", "robot minutes", "changes", *(f"tested in {engine}" for engine in ENGINES))
    for run in runs:
        with ThreadPoolExecutor(2) as pool:
            columns = zip(*pool.map(partial(rates, *run), seeds), strict=True)
        row(*run, *(f"{mean(c):.1%} ({' '.join(f'{100 * r:.0f}' for r in c)})" for c in columns))
