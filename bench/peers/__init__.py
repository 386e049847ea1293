"""hrl_control beside its peers, one run at a time. With TUNE=1, all options, on another seed."""

import os
from contextlib import suppress
from statistics import median

from bench.peers.entrants import CONTENDERS, ENTRANTS
from bench.peers.race import BUDGET, Over, Race
from bench.tools import STANDUP_SEEDS, header, row


def race(name, options, seed, budget=BUDGET):
    with suppress(Over):
        ENTRANTS[name][0](made := Race(budget), seed, **options)
    return made


def report(name, races):
    def times(goal):
        reached = sum(getattr(each, goal) <= each.spent for each in races)
        robot, wall = (median(getattr(each, goal)[i] for each in races) for i in range(2))
        if 2 * reached > len(races):
            return f"{reached} of {len(races)}", f"{robot:.0f}", f"{wall:.1f}"
        robot, wall = min(each.spent for each in races if getattr(each, goal) > each.spent)
        return f"{reached} of {len(races)}", f"> {robot:.0f}", f"> {wall:.0f}"

    row(name, *times("ten"), *times("robust"), " ".join(f"{each.best:.0%}" for each in races))


def main():
    race("hrl_control", {}, 0, budget=1)  # Numba compiles.
    header("learner", "ten", "robot s", "wall s", "90 %", "robot s", "wall s", "best tests")
    for name, (_, tried) in ENTRANTS.items():
        if os.environ.get("TUNE"):
            for options in tried:
                report(f"{name} {options}", [race(name, options, 0)])
        else:
            races = [race(name, tried[0], STANDUP_SEEDS[0])]
            if races[0].successes or name in CONTENDERS:
                races += [race(name, tried[0], seed) for seed in STANDUP_SEEDS[1:3]]
            report(name, races)
