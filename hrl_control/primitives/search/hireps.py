"""Hierarchical relative entropy policy search (Daniel, Neumann and Peters 2012).

The policy is a mixture of Gaussian options. An update weighs sample a for option o by

    w(a, o) = p(o | a)^(1 + ξ / η) exp(R(a) / η)

where η and ξ minimise the dual  ε η + κ H ξ + η log mean Σ w.  That bounds the relative entropy
by ε, and the options' overlap to κ of its present entropy H, which drives them to different modes.
"""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, logsumexp, softmax

from hrl_control.core.contract import Vector
from hrl_control.primitives.search.search import Layout, Search
from hrl_control.primitives.search.settings import SearchSettings

EXTINCT = 1e-4  # the prior below which an option is deleted
INERTIA = 1.0  # the samples that an option's old mean counts for, if it drew too few


class HiREPS(Search):
    """`mean` is the centre of the likeliest option."""

    def __init__(self, layout: Layout, settings: SearchSettings) -> None:
        super().__init__(layout, settings)
        shape = settings.options, len(self.mean)
        # Equal options could never part, so they start in opposite pairs about 0.
        apart = np.random.default_rng(0).standard_normal(shape)
        apart[1::2] = -apart[:-1:2]
        self.centres = (apart - apart.mean(axis=0)) / np.sqrt(4 * len(self.mean))
        self.variances = np.ones(shape)
        self.priors = np.full(settings.options, 1 / settings.options)

    def propose(self, random: np.random.Generator, settings: SearchSettings) -> Vector:
        # Every option is tried equally, so that bad luck with one does not starve it.
        option = random.integers(len(self.priors))
        spread = settings.exploration * np.sqrt(self.variances[option])
        return random.normal(self.centres[option], spread)

    def _update(self, settings: SearchSettings) -> slice:
        costs, gaps = self.costs[:, :1], self.samples[:, None] - self.centres
        rewards = (costs.min() - costs) / (np.ptp(costs) or 1)
        fits = -(gaps**2 / self.variances + np.log(self.variances)).sum(axis=2) / 2
        weights = _weights(rewards, log_softmax(fits, axis=1), settings)

        shares = weights.sum(axis=0)
        weights = weights / (shares + 1e-300)
        count = np.minimum(1 / ((weights**2).sum(axis=0) + 1e-300), 2 * len(costs) * shares)
        moved = np.einsum("ao,aod->od", weights, gaps)
        seen = np.einsum("ao,aod->od", weights, gaps**2)
        self.centres = self.centres + np.minimum(count / INERTIA, 1)[:, None] * moved
        renewed = (count / (count + 4 * INERTIA))[:, None]
        self.variances = self.variances + renewed * (seen - self.variances) + 1e-12
        self.priors = (self.priors + shares) / 2

        alive = self.priors >= EXTINCT
        self.centres, self.variances = self.centres[alive], self.variances[alive]
        self.priors = self.priors[alive] / self.priors[alive].sum()
        self.mean = self.centres[np.argmax(self.priors)]
        return slice(0)


def _weights(rewards: Vector, log_owners: Vector, settings: SearchSettings) -> Vector:
    """Return w, shaped (samples, options) and summing to 1, given log p(o | a)."""
    overlap = -(np.exp(log_owners) * log_owners).sum(axis=1).mean()

    def logs(eta: float, xi: float) -> Vector:
        return (1 + xi / eta) * log_owners + rewards / eta

    def dual(multipliers: Vector) -> float:
        eta, xi = multipliers
        mean = logsumexp(logs(eta, xi)) - np.log(len(rewards))
        return settings.information_loss * eta + settings.overlap * overlap * xi + eta * mean

    best = minimize(dual, [0.3, 0.1], method="L-BFGS-B", bounds=[(1e-3, 100), (0, 100)])
    return softmax(logs(*best.x))
