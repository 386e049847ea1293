"""The stand-up learned in each physics engine, and tested under disturbance in both."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from bench.tools import STANDUP_SEEDS, header, hrl, row, success_rate

ENGINES = "pybullet", "mujoco"


def rates(engine, seed):
    with TemporaryDirectory() as folder:
        run, options = Path(folder), ("--seed", seed, "--robot-minutes", 40)
        hrl("train", "standup", "--out", run, *options, "--set", f"simulator.engine={engine}")
        test = "--perturb", "--episodes", 50, "--seed", seed + 1000, "--set"
        return [success_rate(run, *test, f"simulator.engine={each}") for each in ENGINES]


def main(seeds=STANDUP_SEEDS[:5]):
    header("learned in", *(f"tested in {engine}" for engine in ENGINES))
    for engine in ENGINES:
        with ThreadPoolExecutor(2) as pool:
            columns = zip(*pool.map(rates, [engine] * len(seeds), seeds), strict=True)
        row(engine, *(f"{mean(c):.1%} ({' '.join(f'{100 * r:.0f}' for r in c)})" for c in columns))
