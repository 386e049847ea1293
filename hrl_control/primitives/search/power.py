"""PoWER (Kober and Peters 2009), with its importance sampler.

    θ ← θ + Σ Q(k) (θ(k) - θ) / Σ Q(k)

After every roll-out, the sums run over the best roll-outs so far. The return Q is exp(-cost / λ),
with λ set by the span of their costs.
"""

import numpy as np

from hrl_control.primitives.search.search import Search, probabilities
from hrl_control.primitives.search.settings import SearchSettings


class PoWER(Search):
    def _update(self, settings: SearchSettings) -> np.ndarray:
        best = np.argsort(self.costs[:, 0], kind="stable")[: settings.rollouts]
        self.mean = probabilities(self.costs[best, 0], settings.eliteness) @ self.samples[best]
        return best
