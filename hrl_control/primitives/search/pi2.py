"""PI² (Theodorou, Buchli and Schaal 2010), with the goal learning of Stulp and Schaal (2011).

    δθ(i) = Σ P(i, k) M(i) ε(k)        M = g gᵀ / gᵀg
    δθⱼ = Σ (N - i) gⱼ(i) δθⱼ(i) / Σ (N - i) gⱼ(i)
    δgoal = Σ P(0, k) ε(k)

for step i of N and roll-out k. P weighs the roll-outs by their cost from step i on.
"""

import numpy as np

from hrl_control.primitives.search.search import Search, probabilities
from hrl_control.primitives.search.settings import SearchSettings


class PI2(Search):
    def _update(self, settings: SearchSettings) -> slice:
        activation, axes, _ = layout = self._layout
        steps, weights = activation.shape
        noise = probabilities(self.costs, settings.eliteness).T @ (self.samples - self.mean)
        shapes = noise[:, : layout.shapes].reshape(steps, weights, axes)

        along = np.einsum("ij,ija->ia", activation, shapes)
        along /= (activation**2).sum(axis=1, keepdims=True) + 1e-300
        share = np.arange(steps, 0, -1)[:, None] * np.abs(activation)
        change = (share / share.sum(axis=0) * activation).T @ along
        self.mean = self.mean + np.r_[change.ravel(), noise[0, layout.shapes :]]
        return slice(0)
