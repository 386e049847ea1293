"""Replay: Q-values that agree with all remembered steps at once.

    Q(c, a) = (w₀ prior(c) + Σ w yᵢ) / (w₀ + Σ w)        yᵢ = rᵢ + γ^τᵢ max Q(c'ᵢ, ·)

The sums run over the steps that took sub-goal a, and w = exp(-d² / 2) / (1 + sharpness d²) for
a step that began d widths from cell c. It is an average, so sweeping it converges.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from hrl_control.contract import Vector
from hrl_control.planners.settings import PlannerSettings

REACH = 3.4  # widths, beyond which a step has no weight
TOLERANCE = 1e-4


class Prior(NamedTuple):
    values: Vector  # one a cell
    weight: float  # w₀


def step_type(dimensions: int) -> np.dtype:
    return np.dtype(
        [
            ("point", float, (dimensions,)),
            ("subgoal", int),
            ("reward", float),
            ("seconds", float),
            ("next_cell", int),
            ("terminal", bool),
        ]
    )


def replay(
    values: Vector,
    barred: Vector,
    points: Vector,
    prior: Prior,
    steps: np.ndarray,
    settings: PlannerSettings,
) -> Vector:
    """Return `values`, shaped (cells, sub-goals), swept until they stop changing."""
    near = KDTree(points).sparse_distance_matrix(
        KDTree(steps["point"]), REACH * _width(settings), output_type="ndarray"
    )
    backup = _backup(near["i"], near["j"], near["v"], prior, values.shape[1], steps, settings)
    for _ in range(settings.replay_sweeps):
        before, values = values, backup(values + barred)
        if np.abs(values - before).max() < TOLERANCE * settings.success_reward:
            break
    return values


def estimate(
    values: Vector, point: Vector, prior: Prior, steps: np.ndarray, settings: PlannerSettings
) -> Vector:
    """Return Q for a point that has no cell yet."""
    distances = np.linalg.norm(steps["point"] - point, axis=1)
    near = np.flatnonzero(distances <= REACH * _width(settings))
    cells, order = np.zeros_like(near), np.arange(len(near))
    backup = _backup(cells, order, distances[near], prior, values.shape[1], steps[near], settings)
    return backup(values)[0]


def _width(settings: PlannerSettings) -> float:
    return max(settings.generalisation, 1e-6)


def _backup(
    cell: np.ndarray,
    step: np.ndarray,
    distance: Vector,
    prior: Prior,
    subgoals: int,
    steps: np.ndarray,
    settings: PlannerSettings,
) -> Callable[[Vector], Vector]:
    """Return one sweep over the given pairs of a cell and a step."""
    step, shape = np.ascontiguousarray(step), (len(prior.values), subgoals)
    entry = cell * subgoals + steps["subgoal"][step]
    squared = (distance / _width(settings)) ** 2
    weight = np.exp(-squared / 2) / (1 + settings.sharpness * squared)
    discount = np.where(steps["terminal"], 0, settings.gamma ** steps["seconds"])

    def total(amounts: Vector) -> Vector:
        return np.bincount(entry, amounts, shape[0] * shape[1]).astype(float).reshape(shape)

    base, norm = prior.weight * prior.values[:, None], total(weight) + prior.weight

    def sweep(values: Vector) -> Vector:
        returns = steps["reward"] + discount * values[steps["next_cell"]].max(axis=1)
        return (base + total(weight * returns[step])) / norm

    return sweep
