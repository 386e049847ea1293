"""Replay: Q-values that agree with all remembered steps at once.

    Q(c, a) = (w₀ prior(c) + Σ w yᵢ) / (w₀ + Σ w)        yᵢ = rᵢ + γ^τᵢ max Q(c'ᵢ, ·)

The sums run over the steps that took sub-goal a, and w = exp(-d² / 2) / (1 + sharpness d²) for
a step that began d widths from cell c. It is an average, so sweeping it converges.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from scipy.spatial import KDTree

from hrl_control.core.contract import Vector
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
    pairs = _weighted(near["i"], near["j"], near["v"], settings)
    for _ in range(settings.replay_sweeps):
        before, values = values, _sweep(values, barred, *pairs, *prior, steps, settings.gamma)
        if np.abs(values - before).max() < TOLERANCE * settings.success_reward:
            break
    return values


def estimate(
    values: Vector,
    barred: Vector,
    point: Vector,
    prior: Prior,
    steps: np.ndarray,
    settings: PlannerSettings,
) -> Vector:
    """Return Q for a point that has no cell yet."""
    near, distances = _near(steps, point, REACH * _width(settings))
    pairs = _weighted(np.zeros_like(near), np.arange(len(near)), distances, settings)
    return _sweep(values, barred, *pairs, *prior, steps[near], settings.gamma)[0]


def _width(settings: PlannerSettings) -> float:
    return max(settings.generalisation, 1e-6)


def _weighted(
    cell: np.ndarray, step: np.ndarray, distance: Vector, settings: PlannerSettings
) -> tuple[np.ndarray, np.ndarray, Vector]:
    squared = (distance / _width(settings)) ** 2
    return cell.copy(), step.copy(), np.exp(-squared / 2) / (1 + settings.sharpness * squared)


@njit(cache=True)
def _near(steps: np.ndarray, point: Vector, reach: float) -> tuple[np.ndarray, Vector]:
    near, distances, count = np.empty(len(steps), np.int64), np.empty(len(steps)), 0
    for step in range(len(steps)):
        squared = 0.0
        for axis in range(len(point)):
            squared += (steps[step]["point"][axis] - point[axis]) ** 2
        if squared <= reach**2:
            near[count], distances[count] = step, np.sqrt(squared)
            count += 1
    return near[:count], distances[:count]


@njit(cache=True)
def _sweep(
    values: Vector,
    barred: Vector,
    cells: np.ndarray,
    near: np.ndarray,
    weights: Vector,
    priors: Vector,
    prior_weight: float,
    steps: np.ndarray,
    gamma: float,
) -> Vector:
    """Return one sweep over the weighted pairs of a cell and a step near it."""
    returns, subgoals = np.empty(len(steps)), np.empty(len(steps), np.int64)
    for i in range(len(steps)):
        step, best = steps[i], -np.inf
        for subgoal in range(values.shape[1]):
            best = max(
                best, values[step["next_cell"], subgoal] + barred[step["next_cell"], subgoal]
            )
        returns[i] = step["reward"] + (0 if step["terminal"] else gamma ** step["seconds"] * best)
        subgoals[i] = step["subgoal"]
    shape = len(priors), values.shape[1]
    sums, norms = np.zeros(shape), np.zeros(shape)
    for i in range(len(cells)):
        sums[cells[i], subgoals[near[i]]] += weights[i] * returns[near[i]]
        norms[cells[i], subgoals[near[i]]] += weights[i]
    for cell in range(len(priors)):
        for subgoal in range(values.shape[1]):
            total = prior_weight * priors[cell] + sums[cell, subgoal]
            sums[cell, subgoal] = total / (norms[cell, subgoal] + prior_weight)
    return sums
