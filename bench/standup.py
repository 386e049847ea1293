"""How fast the stand-up and the pendulum are learned, and how well the policies hold."""

from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from bench.tools import SEEDS, STANDUP_SEEDS, header, hrl, row, spread, success_rate, trials_of


def measure(task, seeds):
    solved, walls, rates = [], [], []
    for seed in seeds:
        with TemporaryDirectory() as folder:
            run = Path(folder)
            walls.append(hrl("train", task, "--out", run, "--seed", seed)[1])
            solved += [trial for trial in trials_of(run) if trial["success"] == "1"][9:10]
            tests = [("--episodes", 1), ("--episodes", 10, "--perturb")]
            rates.append([success_rate(run, *test) for test in tests])
    row(
        task,
        f"{len(solved)} of {len(seeds)}",
        spread(int(trial["trial"]) for trial in solved),
        spread(float(trial["robot_seconds"]) for trial in solved),
        spread(walls, 1),
        *(f"{mean(column):.0%}" for column in zip(*rates, strict=True)),
    )


def main():
    header("task", "solved", "trials", "robot s", "wall s", "eval", "perturbed")
    measure("standup", STANDUP_SEEDS)
    measure("pendulum", SEEDS)
