"""The primitives beside movement_primitives, with 30 weights an axis.

`DEMONSTRATIONS` may name a folder of recordings whose fit errors to compare: .npy files shaped
(demonstrations, samples, axes), and .txt files with the time and then the positions.
"""

import os
import timeit
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from movement_primitives.dmp import DMP as PeerDMP

from bench.tools import header, hrl, row
from hrl_control import DMP
from hrl_control.primitives.demonstration import extent


def best(call):
    """Return the least of several timings of one call, in milliseconds."""
    call()
    number = max(round(0.05 / timeit.timeit(call, number=1)), 1)
    return 1000 * min(timeit.repeat(call, number=number, repeat=5)) / number


def demonstration(axes, samples):
    t, random = np.linspace(0, 1, samples), np.random.default_rng(axes)
    return t, np.cos(np.pi * t[:, None] * np.arange(1, 5)) @ random.normal(size=(4, axes))


def peer_fit(t, y):
    peer = PeerDMP(y.shape[1], t[-1], t[-1] / (len(t) - 1), n_weights_per_dim=30)
    peer.imitate(t, y)
    return peer


def times(axes, samples):
    t, y = demonstration(axes, samples)
    own, peer = DMP.fit(t, y), peer_fit(t, y)

    def own_steps():
        motion = own.begin()
        for _ in range(1000):
            motion.step(0.001)

    def peer_steps():
        peer.reset()
        state = y[0], np.zeros(axes)
        for _ in range(1000):
            state = peer.step(*state)

    integrators = ("rk4-cython", "euler-cython")
    pairs = [
        (best(lambda: DMP.fit(t, y)), best(lambda: peer_fit(t, y))),
        (
            best(lambda: own.rollout(t[1])),
            min(best(lambda n=name: peer.open_loop(step_function=n)) for name in integrators),
        ),
        (best(own_steps), best(peer_steps)),
    ]
    row(axes, samples, *(f"{a:.3g} / {b:.3g} ({b / a:.0f}×)" for a, b in pairs))


def errors(path):
    if path.suffix == ".npy":
        y = np.load(path)[0, :, :3]
        t = np.linspace(0, 1, len(y))
    else:
        table = np.loadtxt(path)
        t, y = table[:, 0] - table[0, 0], table[:, 1:4].copy()
    fits = DMP.fit(t, y).rollout(t[-1] / (len(t) - 1))[:2], peer_fit(t, y).open_loop()
    on_time = (np.array([np.interp(t, times, axis) for axis in fit.T]).T for times, fit in fits)
    rms = (np.sqrt(((fit - y) ** 2).sum(axis=1).mean()) for fit in on_time)
    row(path.stem, *(f"{error / extent(y):.2%}" for error in rms))


def commands(samples):
    with TemporaryDirectory() as folder:
        table, skill, out = (Path(folder) / name for name in ("in.csv", "skill.yaml", "out.csv"))
        np.savetxt(table, np.column_stack(demonstration(7, samples)), "%.7f", ",")
        teach = hrl("teach", table, "--out", skill)[1]
        rollout = hrl("rollout", skill, "--out", out, "--rate", samples)[1]
    row(samples, f"{teach:.2f}", f"{rollout:.2f}")


def main():
    header("axes", "samples", "fit ms", "roll-out ms", "step µs")
    for size in ((7, 1000), (1, 1000), (50, 1000), (7, 100_000)):
        times(*size)
    print()
    header("rows of 7 axes", "hrl teach s", "hrl rollout s")
    for samples in (1000, 100_000):
        commands(samples)
    if folder := os.environ.get("DEMONSTRATIONS"):
        print()
        header("recording", "hrl_control", "movement_primitives")
        for path in sorted(Path(folder).iterdir()):
            if path.suffix in (".npy", ".txt"):
                errors(path)
