"""Black-box PI² with covariance adaptation (Stulp and Sigaud).

    θ ← Σ P(k) θ(k)        Σ ← (1 - c) Σ + c Σ P(k) ε(k) ε(k)ᵀ

P weighs the roll-outs by their whole cost, and ε is taken from the old mean.
"""

import numpy as np

from hrl_control.core.contract import Vector
from hrl_control.primitives.search.search import Layout, Search, probabilities
from hrl_control.primitives.search.settings import SearchSettings


class PIBB(Search):
    def __init__(self, layout: Layout, settings: SearchSettings) -> None:
        super().__init__(layout, settings)
        self.covariance = np.eye(len(self.mean))

    def _deviation(self, random: np.random.Generator) -> Vector:
        zero = np.zeros(len(self.mean))
        return random.multivariate_normal(zero, self.covariance, method="eigh")

    def _update(self, settings: SearchSettings) -> slice:
        weights, noise = (
            probabilities(self.costs[:, 0], settings.eliteness),
            self.samples - self.mean,
        )
        self.mean = self.mean + weights @ noise
        if settings.exploration > 1e-6:
            seen = (weights * noise.T) @ noise / settings.exploration**2
            self.covariance = self.covariance + settings.adaptation * (seen - self.covariance)
        return slice(0)
