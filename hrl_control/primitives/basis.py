"""The basis of every primitive: quintic B-splines over the phase, which runs from 0 to 1."""

import math
from functools import cached_property, lru_cache
from numbers import Integral

import numpy as np
from scipy.interpolate import BSpline

from hrl_control.core.contract import Vector
from hrl_control.core.errors import UserError

DEGREE = 5
MAX_WEIGHTS = 1000
SMOOTHING = 1e-4  # too little to bend a fit, but it bridges a gap in the samples


class Basis:
    """A curve's coefficients are rows of its controls, some used twice.

    A periodic curve's controls are its weights. Another's are its start, its weights and its
    goal; doubling the first and the last makes it start and end at rest.
    """

    def __init__(self, n_weights: int, periodic: bool) -> None:
        if periodic:
            self._rows = np.arange(n_weights + DEGREE) % n_weights
            self._knots = np.arange(-DEGREE, n_weights + DEGREE + 1) / n_weights
        else:
            self._rows = np.r_[0, : n_weights + 2, n_weights + 1]
            self._knots = np.pad(np.linspace(0, 1, n_weights), DEGREE, "edge")
        self._periodic, self._breaks = periodic, self._knots[DEGREE : -DEGREE - 1]
        self._expand = np.eye(self._rows.max() + 1)[self._rows]

    @cached_property
    def centres(self) -> Vector:
        """The phase at which each weight acts most."""
        means = np.convolve(self._knots[1:-1], np.ones(DEGREE) / DEGREE, "valid")
        return means[: self._expand.shape[1]] % 1 if self._periodic else means[2:-2]

    def curve(self, controls: Vector) -> BSpline:
        return BSpline(self._knots, controls[self._rows], DEGREE)

    def pieces(self, controls: Vector) -> Vector:
        """Return the curve as polynomials, shaped (equal parts of the phase, axes, powers)."""
        curve = self.curve(controls)
        terms = [curve(self._breaks, power) / math.factorial(power) for power in range(DEGREE + 1)]
        return np.stack(terms, axis=-1)

    def fit(self, phase: Vector, positions: Vector) -> Vector:
        """Return the weights of least squared error, each sample counting for its time span."""
        steps = np.minimum(
            np.diff(phase, prepend=phase[0], append=phase[-1]), self._breaks.size**-1.0
        )
        spans = (steps[:-1] + steps[1:]) * len(self._breaks) / steps.sum()
        design = BSpline.design_matrix(phase % 1 if self._periodic else phase, self._knots, DEGREE)
        weighted = design.copy()
        weighted.data *= np.repeat(spans, DEGREE + 1)
        normal = self._expand.T @ (weighted.T @ design).toarray() @ self._expand + self._roughness
        right = self._expand.T @ (weighted.T @ positions)
        if self._periodic:
            return np.linalg.solve(normal, right)
        ends = normal[1:-1, [0, -1]] @ positions[[0, -1]]
        return np.linalg.solve(normal[1:-1, 1:-1], right[1:-1] - ends)

    @cached_property
    def _roughness(self) -> Vector:
        jerks = np.diff(self._expand, 3, axis=0)
        return SMOOTHING * jerks.T @ jerks


@lru_cache(maxsize=16)
def basis_of(n_weights: int, periodic: bool = False) -> Basis:
    if not isinstance(n_weights, Integral) or not 2 <= n_weights <= MAX_WEIGHTS:
        raise UserError(f"an axis has 2 to {MAX_WEIGHTS} weights, not {n_weights}")
    return Basis(n_weights, periodic)


def minimum_jerk(phase: Vector) -> Vector:
    return phase**3 * (10 - 15 * phase + 6 * phase**2)
