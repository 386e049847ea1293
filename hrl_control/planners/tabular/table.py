"""Semi-Markov Q-learning in a table, which also learns each choice's multi-time model."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from zlib import crc32

import numpy as np
from scipy import sparse

from hrl_control.planners.settings import PlannerSettings
from hrl_control.planners.tabular.models import Model, value_iteration

NEGLIGIBLE = 1e-5


@dataclass(slots=True)
class Entry:
    value: float = 0.0
    tries: int = 0
    reward: float = 0.0
    next: dict[str, float] = field(default_factory=dict)  # discounted chances of the next rows


@dataclass
class Attempt:
    """A choice that is under way."""

    row: str
    choice: str
    reward: float = 0.0
    discount: float = 1.0
    steps: int = 0

    def add(self, reward: float, discount: float) -> None:
        self.reward += self.discount * reward
        self.discount *= discount
        self.steps += 1


Rows = dict[str, dict[str, Entry]]


class Table:
    """A row is a situation with its choices. An untried choice is tried only when exploring."""

    def __init__(self, settings: PlannerSettings) -> None:
        self.settings, self.rows = settings, Rows()
        self.random, self.explore = np.random.default_rng(0), True
        self.error = 0.0
        """Of the last update."""

    @property
    def learning(self) -> bool:
        return self.explore and self.settings.learn

    @property
    def untried(self) -> float:
        return self.settings.optimism if self.learning else -math.inf

    @property
    def size(self) -> int:
        """How many values have been learned."""
        return sum(entry.tries > 0 for row in self.rows.values() for entry in row.values())

    def row(self, situation: str, choices: Collection[str]) -> str:
        """Return the row's name. With other choices, the same situation has another row."""
        name = f"{situation} #{crc32(' '.join(choices).encode()):x}"
        if name not in self.rows:
            self.rows[name] = {choice: Entry() for choice in choices}
        return name

    def values(self, row: str) -> dict[str, float]:
        untried = self.untried
        return {name: e.value if e.tries else untried for name, e in self.rows[row].items()}

    def pick(self, values: Mapping[str, float]) -> str:
        """Choose ε-greedily, and break ties at random."""
        wild = self.learning and self.random.random() < self.settings.epsilon
        least = -math.inf if wild else max(values.values())
        choices = [choice for choice, value in values.items() if value >= least]
        return choices[int(self.random.random() * len(choices))]

    def update(self, entry: Entry, target: float) -> float:
        """Move a value towards a target, and return the share of the way."""
        self.error = target - (entry.value if entry.tries else self.settings.optimism)
        entry.tries += 1
        rate = max(self.settings.learning_rate, entry.tries**-0.5)
        entry.value += rate * (target - entry.value)
        return rate

    def learn(self, attempt: Attempt, next_row: str | None, goes_on: float = 0.0) -> None:
        """Learn from a choice that led to `next_row`, where it goes on with the given chance."""
        if not self.learning:
            return
        choice, reward, discount = attempt.choice, attempt.reward, attempt.discount
        entry, target, ends = self.rows[attempt.row][choice], reward, {}
        if next_row:
            rest = self.rows[next_row].get(choice)
            if rest and rest.tries and goes_on:
                share, discount = discount * goes_on, discount * (1 - goes_on)
                target, reward = target + share * rest.value, reward + share * rest.reward
                ends = {name: share * chance for name, chance in rest.next.items()}
            target += discount * max(self.values(next_row).values())
            ends[next_row] = ends.get(next_row, 0) + discount
        rate = self.update(entry, target)
        if self.settings.replay_sweeps:
            entry.reward += rate * (reward - entry.reward)
            mixed = {name: (1 - rate) * chance for name, chance in entry.next.items()}
            mixed |= {name: mixed.get(name, 0) + rate * chance for name, chance in ends.items()}
            entry.next = {name: chance for name, chance in mixed.items() if chance > NEGLIGIBLE}
        else:  # A model that replay, if it is turned on later, leaves as it is.
            entry.reward, entry.next = entry.value, {}

    def replay(self) -> None:
        """Solve the learned model, from below, so that no value rests on a circle of others."""
        sweeps, count = self.settings.replay_sweeps, len(self.rows)
        if not (sweeps and count):
            return
        numbers = {name: number for number, name in enumerate(self.rows)}
        entries = {
            column * count + number: entry
            for number, row in enumerate(self.rows.values())
            for column, entry in enumerate(row.values())
        }
        least = min(0.0, *(e.reward * (sweeps if e.next else 1) for e in entries.values()))
        untried = max(self.untried, least)
        rewards = np.full((max(entries) // count + 1, count), -np.inf)
        rewards.flat[list(entries)] = [e.reward if e.tries else untried for e in entries.values()]
        links = [(at, numbers[to], p) for at, e in entries.items() for to, p in e.next.items()]
        sources, ends, chances = np.reshape(links, (-1, 3)).T
        indices = sources.astype(int), ends.astype(int)
        model = Model(rewards, sparse.csr_array((chances, indices), (rewards.size, count)))
        tolerance = NEGLIGIBLE * self.settings.success_reward
        values = value_iteration(model, sweeps, least, tolerance).ravel().tolist()
        for at, entry in entries.items():
            entry.value = values[at]
