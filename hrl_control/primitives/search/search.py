"""What the learners share."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from hrl_control.core.contract import Arrays, Vector
from hrl_control.primitives.search.settings import SearchSettings


class Layout(NamedTuple):
    """A sample is shape weights, row by row as (weights, axes), and then `goals` goal offsets."""

    activation: Vector  # of each shape weight, shaped (steps, weights)
    axes: int
    goals: int

    @property
    def shapes(self) -> int:
        return self.activation.shape[1] * self.axes


class Search(ABC):
    """Minimises a cost. It starts at 0, and a sample's unit is the first exploration noise."""

    def __init__(self, layout: Layout, settings: SearchSettings) -> None:
        self._layout = layout
        self.mean = np.zeros(layout.shapes + layout.goals)
        """The best guess so far."""
        self.samples = np.empty((0, len(self.mean)))
        self.costs = np.empty((0, len(layout.activation)))
        self.noise = np.ones(1)

    def propose(self, random: np.random.Generator, settings: SearchSettings) -> Vector:
        return self.mean + settings.exploration * self._deviation(random)

    def tell(self, sample: Vector, cost_to_go: Vector, settings: SearchSettings) -> None:
        """Learn from a roll-out, given its cost from each step on."""
        self.samples = np.vstack([self.samples, sample])
        self.costs = np.vstack([self.costs, cost_to_go])
        self.noise = self.noise * settings.decay ** (1 / settings.rollouts)
        if len(self.samples) >= settings.rollouts:
            kept = self._update(settings)
            self.samples, self.costs = self.samples[kept], self.costs[kept]

    def to_arrays(self) -> Arrays:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def restore(self, arrays: Arrays) -> None:
        vars(self).update({name: arrays[name] for name in self.to_arrays()})

    def _deviation(self, random: np.random.Generator) -> Vector:
        return self.noise * random.standard_normal(len(self.mean))

    @abstractmethod
    def _update(self, settings: SearchSettings) -> slice | np.ndarray:
        """Learn from the samples, and return which of them to keep."""


def probabilities(costs: Vector, eliteness: float) -> Vector:
    """P ∝ exp(-h (S - min S) / (max S - min S)), over the roll-outs in the first axis."""
    span = np.ptp(costs, axis=0)
    weights = np.exp(-eliteness * (costs - costs.min(axis=0)) / np.where(span > 0, span, 1))
    return weights / weights.sum(axis=0)
