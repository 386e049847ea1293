"""What learning shapes and goals over the sequence gains, and which learner is quickest."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from bench.tools import SEEDS, evaluate, header, hrl, row, setting
from hrl_control import load

DIRECTIONS = {
    "up": {},
    "down": {
        "task.target": [0.67, 0, 0.02],
        "subgoals.moves.place.skill": "package://hrl_control/config/demonstrations/down.csv",
    },
}
PI2 = {"method": "pi2", "goal_noise": 0.004, "decay": 0.95}  # its best, as tuned on other seeds
LEARNERS = {
    "PI², shapes and goals": PI2,
    "PI², shapes only": PI2 | {"goal_noise": 0},
    "PI², goals only": PI2 | {"shape_noise": 0},
    "PI², greedy": PI2 | {"credit": "greedy"},
    "PoWER, the default": {},
    "PI-BB": {"method": "pibb"},
    "HiREPS": {"method": "hireps"},
}
TAUGHT_GRASP = 0.1  # m above the object's base


def learn(changes, seed):
    with TemporaryDirectory() as run:
        train = "train", "pick_place", "--out", run, "--seed", seed, *setting(changes)
        hrl(*train, "--trials", 30)
        early = evaluate(run, "--episodes", 4, "--seed", seed + 1000)
        hrl(*train, "--trials", 60, "--resume")
        late = evaluate(run, "--episodes", 4, "--seed", seed + 1000)
        grasp = load(Path(run) / "skills" / "from_left.yaml").goal[2] - TAUGHT_GRASP
    return early["mean_cost"], late["mean_cost"], late["success_rate"], grasp


def main():
    header("to", "learner", "cost at 30", "cost at 60", "success", "grasp mm", "seeds lower")
    for (direction, task), seeds in zip(DIRECTIONS.items(), (SEEDS[:10], SEEDS[10:]), strict=True):
        for label, settings in LEARNERS.items():
            changes = task | {f"dmp_executor.{key}": value for key, value in settings.items()}
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                early, late, rates, grasps = zip(
                    *pool.map(partial(learn, changes), seeds), strict=True
                )
            costs = (f"{median(each):.3f} / {mean(each):.3f}" for each in (early, late))
            lower = sum(grasp < -1e-4 for grasp in grasps)
            row(
                direction, label, *costs, f"{mean(rates):.0%}", f"{1000 * mean(grasps):+.0f}", lower
            )
