"""Exact planning in MDPs and semi-MDPs, by the multi-time models of Sutton, Precup and Singh.

Q(s, a) = r(s, a) + Σ p(s, a, s') max Q(s', ·)        p(s, a, s') = Σ γ^τ Pr(s', τ | s, a)
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from hrl_control.core.contract import Vector


class Model(NamedTuple):
    """The discount is part of `transitions`, so an action and an option have the same form."""

    rewards: Vector  # shaped (choices, states); minus infinity where a choice may not start
    transitions: Any  # sparse, shaped (choices * states, states)

    @classmethod
    def joined(cls, models: Sequence["Model"]) -> "Model":
        """Return the model with the choices of all."""
        rewards, transitions = zip(*models, strict=True)
        return cls(np.vstack(rewards), sparse.vstack(transitions, "csr"))

    def option(self, policy: np.ndarray, ending: Vector, starts: np.ndarray) -> "Model":
        """Return the model of a Markov option, given its choice, β and I in each state."""
        states = np.arange(len(policy))
        step = self.transitions[policy * len(states) + states].toarray()
        rewards = np.nan_to_num(self.rewards[policy, states], neginf=0)
        visits = np.linalg.inv(np.eye(len(states)) - step * (1 - ending))
        total = np.where(starts, visits @ rewards, -np.inf)
        return Model(total[None], sparse.csr_array(visits @ (step * ending)))


def value_iteration(
    model: Model, sweeps: int = 100_000, start: float = 0.0, tolerance: float = 1e-10
) -> Vector:
    """Return Q, shaped as the rewards are. Every state needs a choice that may start in it."""
    values, qualities = np.full(model.rewards.shape[1], start), model.rewards
    for _ in range(sweeps):
        qualities = model.rewards + (model.transitions @ values).reshape(qualities.shape)
        before, values = values, qualities.max(axis=0)
        if np.abs(values - before).max() < tolerance:
            break
    return qualities
