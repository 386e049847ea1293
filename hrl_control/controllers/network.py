"""The incremental normalised Gaussian network of Morimoto and Doya."""

import numpy as np
from numba import njit

from hrl_control.core.contract import Vector


class GaussianNetwork:
    """y(x) = Σ wᵢ bᵢ(x), with bᵢ = aᵢ / Σ aⱼ and aᵢ = exp(-½ |(x - cᵢ) / width|²).

    `centres` is shaped (units, inputs) and `weights` (units, outputs). An input with a
    non-zero `period` wraps around.
    """

    def __init__(self, widths: Vector, periods: Vector, centres: Vector, weights: Vector) -> None:
        self._widths, self._periods = widths, periods
        self.centres, self.weights = centres, weights

    def basis(self, point: Vector, grow_below: float = 0.0) -> Vector:
        """Return b(point), first adding a unit there if no unit's activation is `grow_below`.

        A new unit starts from the network's output, so the output at `point` does not jump.
        """
        basis, strongest = _basis(self.centres, point, self._widths, self._periods)
        if strongest < grow_below:
            self.weights = np.vstack([self.weights, basis @ self.weights])
            self.centres = np.vstack([self.centres, point])
            return self.basis(point)
        return basis


@njit(cache=True)
def _basis(centres: Vector, point: Vector, widths: Vector, periods: Vector) -> tuple[Vector, float]:
    basis = np.empty(len(centres))
    nearest = np.inf
    for unit in range(len(centres)):
        distance = 0.0
        for i in range(len(point)):
            gap = point[i] - centres[unit, i]
            if periods[i]:
                gap -= periods[i] * np.rint(gap / periods[i])
            distance += (gap / widths[i]) ** 2 / 2
        basis[unit] = distance
        nearest = min(nearest, distance)
    total = 0.0
    for unit in range(len(basis)):
        # Relative to the nearest unit, so that the sum cannot underflow far from all units.
        excess = basis[unit] - nearest
        basis[unit] = np.exp(-excess) if excess < 12 else 0.0
        total += basis[unit]
    for unit in range(len(basis)):
        basis[unit] /= total
    return basis, np.exp(-nearest)
