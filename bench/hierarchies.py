"""Each hierarchy on its paper's own problem. Every function returns the figures of one seed."""

import itertools
import math
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean

import numpy as np

from bench.problems.domain import planner_for, play, trials
from bench.problems.mazes import Hallways, Quarters, SmallRooms, machines
from bench.problems.rooms import CELLS, DOORS, GAMMA, FourRooms, Mass, hallways
from bench.problems.taxi import GymnasiumTaxi, Taxi, Taxis
from bench.tools import SEEDS, header, row, spread
from hrl_control import value_iteration
from hrl_control.subgoals.orders import NONE

HAM_LEARNERS = {
    "ham that sees the hallway": ("ham", "stretch", 4, 0.7, 0),
    "ham that sees the cell": ("ham", "place", 0, 0.5, 0.05),
    "q_learning": ("q_learning", "place", 4, 0.7, 0),
}
"""With the best of the tried optimism, learning rate and epsilon of each."""


def lengths(problem, planner, seed, count, limit=100_000):
    return [each.steps for each in itertools.islice(trials(problem, planner, seed, limit), count)]


def four_rooms(seed):
    problem, figures = FourRooms(), {}
    settings = {"gamma": GAMMA, "epsilon": 0.1, "learning_rate": 0.125, "optimism": 0}
    for name, kind, more in [
        ("moves", "q_learning", {}),
        ("SMDP", "options", {"intra_option": False}),
        ("intra-option", "options", {}),
    ]:
        steps = lengths(
            problem, planner_for(problem, kind, hallways(), **settings, **more), seed, 100
        )
        figures[f"steps in trials 1 to 10, {name}"] = mean(steps[:10])
        figures[f"steps in trials 91 to 100, {name}"] = mean(steps[90:])
    return figures


def mass(seed):
    """Both options are tried from each state on the way to 1, so that their values are known."""
    problem, random = Mass(), np.random.default_rng(seed)
    settings = {"gamma": 1, "optimism": 0, "epsilon": 0, "learning_rate": 1, "intra_option": False}
    planner, states = planner_for(problem, "options", **settings), [problem.first(random)]
    while abs(states[-1] - [1, 0]).max() >= 1e-4:
        states.append(problem.take(states[-1], 0, random).next_state)
    for state in 2 * states[::-1]:
        play(problem, planner, random, state=state)
    figures = {"steps": play(problem, planner, random, explore=False).steps}
    planner.settings = planner.settings.changed({"interrupt": True})
    return figures | {"steps, interrupted": play(problem, planner, random, explore=False).steps}


def steps_to_short_trials(problem, planner, seed, most, budget):
    """Return the steps taken until ten trials in a row have a mean length of at most `most`."""
    seen, results = [], trials(problem, planner, seed)
    while sum(seen) < budget and (len(seen) < 10 or mean(seen[-10:]) > most):
        seen.append(next(results).steps)
    return sum(seen)


def ham_maze(seed, learners=HAM_LEARNERS):
    problem, gamma, figures = Hallways(seed), 0.999, {}
    best = value_iteration(problem.model(gamma))[:, 0].max()
    most = 2 * (1 + math.log(best / problem.prize) / math.log(gamma))
    for name, (kind, sees, optimism, rate, epsilon) in learners.items():
        settings = {"optimism": optimism, "learning_rate": rate, "epsilon": epsilon}
        planner = planner_for(problem, kind, machines(sees), gamma=gamma, **settings)
        figures[name] = steps_to_short_trials(problem, planner, seed, most, 1e7)
    return {"states": len(problem.cells)} | {f"steps, {name}": x for name, x in figures.items()}


def steps_to_converge(problem, planner, seed, budget=200_000):
    """Return the steps until a policy's exact mean return is within 1 of the optimum."""
    model, total, due = problem.model(1), 0, 0
    best = value_iteration(model).max(axis=0)[: len(problem.starts)].mean()
    for result in trials(problem, planner, seed, 500):
        if (total := total + result.steps) >= due:
            due = total + max(500, total // 20)
            if total > budget or problem.worth(planner, model) > best - 1:
                break
    return total


def fickle_taxi(seed, **changes):
    problem, settings = Taxi(0.8, 0.3), {"gamma": 1, "optimism": 0.123, "epsilon": 0.05}
    maxq = planner_for(
        problem, "maxq", **settings | {"learning_rate": 0.1, "interrupt": True} | changes
    )
    flat = planner_for(problem, "q_learning", **settings | {"learning_rate": 0.25} | changes)
    figures = {
        f"steps to converge, {each.settings.type}": steps_to_converge(problem, each, seed)
        for each in (maxq, flat)
    }
    return figures | {"values, maxq": maxq.table.size, "values, q_learning": flat.table.size}


def gymnasium_taxi(seed):
    problem, random = GymnasiumTaxi(), np.random.default_rng(seed)
    planner = planner_for(problem, "maxq", gamma=1, optimism=0.123, learning_rate=0.5)
    lengths(problem, planner, seed, 1000)
    tests = [play(problem, planner, random, explore=False) for _ in range(200)]
    return {
        "success %": 100 * mean(t.success for t in tests),
        "return": mean(t.reward for t in tests),
    }


def feudal_maze(seed, trials=500):
    problem, figures = Quarters(), {}
    settings = {"gamma": 0.98, "learning_rate": 1, "optimism": 0.3, "epsilon": 0.01}
    for kind in ("feudal", "q_learning"):
        steps = lengths(problem, planner_for(problem, kind, **settings), seed, trials)
        for first, last in ((1, 5), (51, 100), (trials - 49, trials)):
            figures[f"steps in trials {first} to {last}, {kind}"] = mean(steps[first - 1 : last])
    return figures


def hexq_taxi(seed):
    problem, settings = Taxi(0.8), {"gamma": 1, "optimism": 0, "learning_rate": 0.25}
    planner = planner_for(problem, "hexq", **settings)
    steps = sum(lengths(problem, planner, seed, 220))
    design = planner.notes["design"]
    levels = [design.index(f"level {name}") for name in ("place", "parcel", "destination")]
    flat = planner_for(problem, "q_learning", **settings)
    return {
        "exits of place": levels[1] - levels[0] - 1,
        "exits of parcel": levels[2] - levels[1] - 1,
        "values": planner.table.size,
        "steps in 220 trials, hexq": steps,
        "steps in 220 trials, q_learning": sum(lengths(problem, flat, seed, 220)),
    }


def doorways(seed):
    problem = FourRooms((9, 9), CELLS)
    planner = planner_for(problem, "bottleneck", gamma=GAMMA, epsilon=0.1, optimism=1)
    lengths(problem, planner, seed, 60)
    found = set(planner.notes["design"])
    doors = found & {f"to place={door}" for door in DOORS}
    return {"doorways found": len(doors), "other options": len(found - doors)}


def taxis(seed, depot=0, shifts=50, **changes):
    problem, figures = Taxis(depot), {}
    for name, count, cooperate in (
        ("cooperative", 2, True),
        ("selfish", 2, False),
        ("alone", 1, False),
    ):
        settings = problem.config.planner.model_dump() | {"cooperate": cooperate} | changes
        planners = [planner_for(problem, "maxq", **settings) for _ in range(count)]
        shift = partial(problem.shift, planners, np.random.default_rng(seed), 200)
        for _ in range(shifts):
            shift()
        figures[f"passengers in 1000 steps, {name}"] = sum(shift(False) for _ in range(25)) / 5
    return figures


def taxis_to_any_stand(seed):
    return taxis(seed, NONE)


def sparse_maze(seed, count=150, **changes):
    problem, figures = SmallRooms(), {}
    for kind in ("fun", "lstm"):
        planner = planner_for(problem, kind, gamma=0.97, **changes)
        figures[f"steps in {count} trials, {kind}"] = sum(
            lengths(problem, planner, seed, count, 100)
        )
        test = play(problem, planner, np.random.default_rng(seed), 100, explore=False)
        figures[f"steps without exploration, {kind}"] = test.steps
    return figures


CHECKS = {
    four_rooms: 20,
    mass: 1,
    ham_maze: 4,
    fickle_taxi: 20,
    gymnasium_taxi: 20,
    feudal_maze: 10,
    hexq_taxi: 10,
    doorways: 20,
    taxis: 10,
    taxis_to_any_stand: 10,
    sparse_maze: 6,
}


def main(checks=CHECKS):
    header("problem", "seeds", "figure", "median (range)")
    with ProcessPoolExecutor() as pool:
        for check in checks:
            results = list(pool.map(check, SEEDS[: CHECKS[check]]))
            for name in results[0]:
                row(check.__name__, len(results), name, spread((r[name] for r in results), 1))
