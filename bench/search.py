"""PI² on the via-point arms of Theodorou, Buchli and Schaal, and HiREPS on two peaks.

The arms use the paper's own primitive, with 10 Gaussians in its forcing term, since the paper's
cost is on that primitive's weights.
"""

from statistics import mean, stdev

import numpy as np
from scipy.optimize import minimize

from bench.tools import SEEDS, header, row
from hrl_control import SearchSettings
from hrl_control.primitives.search.hireps import HiREPS
from hrl_control.primitives.search.pi2 import PI2
from hrl_control.primitives.search.search import Layout

DURATION, STEPS, VIA_STEP, BASES = 0.5, 50, 30, 10
PAPER = {2: "98000 ± 5000", 10: "15700 ± 1300", 50: "2800 ± 150"}
UPDATES, ROLLOUTS = 1000, 10


def unit_primitive():
    """Return the forcing term's basis g, and position and acceleration as maps of [θ, goal]."""
    dt, tau = DURATION / STEPS / 10, 0.5 / DURATION
    # The canonical system is of second order, and its velocity gates the forcing term.
    turn, marks = 12.5 * tau * dt * np.arange(10 * STEPS), 12.5 * np.linspace(0, 0.5, BASES)
    phase, centres = (1 + turn) * np.exp(-turn), (1 + marks) * np.exp(-marks)
    gate = 12.5 * turn * np.exp(-turn)
    widths = 0.55 * np.abs(np.r_[np.diff(centres), centres[-1] - centres[-2]])
    kernels = np.exp(-(((phase[:, None] - centres) / widths) ** 2) / 2)
    basis = kernels / kernels.sum(axis=1, keepdims=True) * gate[:, None]
    y, z, rows = np.zeros(BASES + 1), np.zeros(BASES + 1), []
    for g in basis:
        rate = (25 * (-25 / 4 * y - z) + np.r_[g, 25 * 25 / 4]) * tau
        rows.append((y, rate * tau))
        y, z = y + z * tau * dt, z + rate * dt
    return basis[::10], *np.array(rows[::10]).swapaxes(0, 1)


class Arm:
    """`joints` links of length 1 / joints bend from straight to a semicircle."""

    def __init__(self, joints):
        self.basis, self._position, self._acceleration = unit_primitive()
        self._goal, self._shares = np.pi / joints, np.arange(joints, 0, -1)
        s = np.arange(STEPS) / STEPS
        wanted = self._goal * (s**3 * (10 - 15 * s + 6 * s**2) - self._position[:, -1])
        start = np.linalg.lstsq(self._position[:, :-1], wanted, rcond=1e-3)[0]
        self.start = np.tile(start[:, None], joints)

    def cost_to_go(self, change):
        weights = self.start + change.reshape(self.start.shape)
        inputs = np.vstack([weights, np.full(weights.shape[1], self._goal)])
        each = 0.1 * (self._acceleration @ inputs) ** 2 + 0.5 * (weights**2).sum(axis=0)
        steps = each @ self._shares / self._shares.sum()
        angles = np.cumsum(self._position[VIA_STEP] @ inputs)
        steps[VIA_STEP] += 1e8 * (
            (np.cos(angles).mean() - 0.5) ** 2 + (np.sin(angles).mean() - 0.5) ** 2
        )
        return steps[::-1].cumsum()[::-1]


def via_point(joints, seed):
    """Return the final cost, and that of the nearest optimum."""
    arm, random = Arm(joints), np.random.default_rng(seed)
    settings = SearchSettings(method="pi2", rollouts=ROLLOUTS, decay=0.996)
    search, noise = PI2(Layout(arm.basis, joints, 0), settings), 10 / joints**0.5
    for _ in range(UPDATES * ROLLOUTS):
        sample = search.propose(random, settings)
        search.tell(sample, arm.cost_to_go(noise * sample), settings)
    polished = minimize(lambda change: arm.cost_to_go(change)[0], noise * search.mean)
    return arm.cost_to_go(noise * search.mean)[0], polished.fun


def modes_kept(seed, overlap):
    """Return how many of two equal peaks have an option on them after 30 updates."""
    peaks, random = np.array([[1.0, 0.5], [-1.0, -0.5]]), np.random.default_rng(seed)
    settings = SearchSettings(method="hireps", rollouts=40, overlap=overlap)
    search = HiREPS(Layout(np.zeros((1, 0)), 2, 2), settings)
    for _ in range(30 * settings.rollouts):
        sample = search.propose(random, settings)
        reward = np.exp(-((sample - peaks) ** 2).sum(axis=1) / 0.5).sum()
        search.tell(sample, np.array([-reward]), settings)
    held = search.centres[search.priors > 0.05]
    return sum(np.linalg.norm(held - peak, axis=1).min() < 0.1 for peak in peaks)


def main(seeds=SEEDS[:10]):
    header("joints", "at the start", "PI²", "optimum", "the paper")
    for joints, paper in PAPER.items():
        costs, optima = zip(*(via_point(joints, seed) for seed in seeds), strict=True)
        first = Arm(joints).cost_to_go(np.zeros(BASES * joints))[0]
        result = f"{mean(costs):.0f} ± {stdev(costs):.0f}"
        row(joints, f"{first:.2g}", result, f"{min(optima):.0f}", paper)
    print()
    header("HiREPS", "runs that keep both peaks")
    for label, overlap in (("κ = 0.8", 0.8), ("no bound on the overlap", 1e6)):
        row(label, f"{sum(modes_kept(seed, overlap) == 2 for seed in seeds)} of {len(seeds)}")
