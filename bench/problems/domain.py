"""A finite problem with known dynamics, and trials of a planner on it."""

import itertools
from typing import NamedTuple

import numpy as np
from scipy import sparse

from hrl_control import Model, PlannerSettings, Step, build_planner

STEPS = {"north": (-1, 0), "south": (1, 0), "east": (0, 1), "west": (0, -1)}
SIDES = {"north": ("east", "west"), "south": ("east", "west")}
SIDES |= {"east": ("north", "south"), "west": ("north", "south")}
WON = "won"
"""In place of a next cell: the trial ends with success."""


class Result(NamedTuple):
    steps: int
    reward: float
    success: bool


class Domain:
    """A subclass gives `starts`, `variables`, `outcomes` and `describe`. A state is a number."""

    subgoal_names = tuple(STEPS)
    hierarchy = None

    def __init__(self):
        self.cells, self._outcomes = list(self.starts), []
        self.numbers = {cell: number for number, cell in enumerate(self.cells)}
        for cell in self.cells:
            self._outcomes.append([self.outcomes(cell, name) for name in self.subgoal_names])
            for _, after, _ in itertools.chain(*self._outcomes[-1]):
                if after != WON and after not in self.numbers:
                    self.numbers[after] = len(self.cells)
                    self.cells.append(after)
        self.states = list(np.arange(len(self.cells))[:, None])
        self._facts = list(map(self.describe, self.cells))
        self.domains = {n: sorted({each[n] for each in self._facts}) for n in self._facts[0]}
        self._all = np.ones(len(self.subgoal_names), bool)

    def facts(self, state):
        return self._facts[state[0]]

    def available(self, state):
        return self._all

    def take(self, state, subgoal, random, last=False):
        draw = random.random()
        for chance, after, reward in self._outcomes[state[0]][subgoal]:  # noqa: B007
            if (draw := draw - chance) < 0:
                break
        won = after == WON
        next_state = state if won else self.states[self.numbers[after]]
        return Step(state, subgoal, reward, 1.0, next_state, won, won, won or last)

    def first(self, random):
        return self.states[random.integers(len(self.starts))]

    def model(self, gamma):
        count = len(self.cells)
        rewards, links = np.zeros((len(self.subgoal_names), count)), []
        for number, subgoal in itertools.product(range(count), range(len(rewards))):
            for chance, after, reward in self._outcomes[number][subgoal]:
                rewards[subgoal, number] += chance * reward
                if after != WON:
                    links.append((gamma * chance, subgoal * count + number, self.numbers[after]))
        chances, *indices = zip(*links, strict=True)
        return Model(rewards, sparse.csr_array((chances, indices), (rewards.size, count)))

    def worth(self, planner, model, horizon=200):
        """Return the exact mean return of a planner's first choices without exploration."""
        random, policy = np.random.default_rng(0), []
        for state in self.states:
            planner.begin_trial(random, explore=False)
            policy.append(planner.choose(state))
        chosen = np.array(policy) * len(policy) + np.arange(len(policy))
        rewards, transitions = model.rewards.flat[chosen], model.transitions[chosen]
        values = np.zeros(len(policy))
        for _ in range(horizon):
            values = rewards + transitions @ values
        return values[: len(self.starts)].mean()


def planner_for(problem, kind, hierarchy=None, **settings):
    """It learns as in the papers, without replay, unless the settings say otherwise."""
    settings = PlannerSettings(**{"type": kind, "replay_sweeps": 0, **settings})
    return build_planner(problem, settings, hierarchy or problem.hierarchy)


def play(problem, planner, random, limit=100_000, explore=True, state=None):
    planner.begin_trial(random, explore)
    state, total = problem.first(random) if state is None else state, 0.0
    for steps in range(1, limit + 1):
        planner.learn(step := problem.take(state, planner.choose(state), random, steps == limit))
        state, total = step.next_state, total + step.reward
        if step.last:
            break
    return Result(steps, total, step.success)


def trials(problem, planner, seed, limit=100_000):
    random = np.random.default_rng(seed)
    while True:
        yield play(problem, planner, random, limit)


def slips(direction, chance):
    """Return each direction that a move can take, with its chance."""
    return [(direction, chance)] + [(side, (1 - chance) / 2) for side in SIDES[direction]]


def moved(cell, direction):
    return cell[0] + STEPS[direction][0], cell[1] + STEPS[direction][1]
