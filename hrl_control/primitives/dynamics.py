"""The transformation system, compiled.

    ÿ = ω² (g - y) - 2ω ẏ + f(s) + c        f = r̈ + 2ω ṙ + ω² (r - g)

The forcing term f is that under which y follows the spline r(s), so it is linear in the weights.
The deviation e = y - r then obeys ë = -ω² e - 2ω ė + c, which is solved exactly for a coupling
c that is constant over a step. So no result depends on the step's size.
"""

import math

import numpy as np
from numba import njit

from hrl_control.core.contract import Vector

STIFFNESS = 12.5  # ω times the duration: the usual α = 25, β = α / 4
SPEED_TIME = 0.05  # s, in which the phase takes up a new speed

PHASE, SPEED, DURATION, PERIODIC, CLOSE, DONE = range(6)
"""The entries of a clock. A deviation under CLOSE counts as none once the phase is over."""


@njit(cache=True, inline="always")
def advance(
    pieces: Vector,
    clock: Vector,
    deviation: Vector,
    dt: float,
    speed: float,
    coupling: Vector,
    out: Vector,
) -> None:
    """Advance `clock` and `deviation` (e and ė), and put y, ẏ and ÿ in the rows of `out`."""
    duration, excess = clock[DURATION], clock[SPEED] - speed
    left = excess * math.exp(-dt / SPEED_TIME)
    phase = clock[PHASE] + (speed * dt + (excess - left) * SPEED_TIME) / duration
    over = phase > 1 - 1e-9 and not clock[PERIODIC]
    clock[PHASE] = phase = 1.0 if over else phase % 1
    clock[SPEED] = speed + left
    rate = 0.0 if over else clock[SPEED] / duration
    rate_change = 0.0 if over else -left / SPEED_TIME / duration
    part = min(int(phase * len(pieces)), len(pieces) - 1)
    x = phase - part / len(pieces)

    omega = STIFFNESS / duration
    decay, largest = math.exp(-omega * dt), 0.0
    for axis in range(out.shape[1]):
        rest = coupling[axis] / omega**2
        offset = deviation[0, axis] - rest
        drift = deviation[1, axis] + omega * offset
        deviation[0, axis] = rest + (offset + drift * dt) * decay
        deviation[1, axis] = (deviation[1, axis] - omega * drift * dt) * decay
        largest = max(largest, abs(deviation[0, axis]) + abs(deviation[1, axis]) / omega)
    clock[DONE] = over and largest <= clock[CLOSE]
    if clock[DONE]:
        deviation[:] = 0

    for axis in range(out.shape[1]):
        value = slope = half_bend = 0.0
        for power in range(pieces.shape[2] - 1, -1, -1):
            half_bend = half_bend * x + slope
            slope = slope * x + value
            value = value * x + pieces[part, axis, power]
        error, error_rate = deviation[0, axis], deviation[1, axis]
        spring = coupling[axis] - omega * (omega * error + 2 * error_rate)
        out[0, axis] = value + error
        out[1, axis] = slope * rate + error_rate
        out[2, axis] = 2 * half_bend * rate**2 + slope * rate_change + spring


@njit(cache=True)
def integrate(
    pieces: Vector, clock: Vector, deviation: Vector, steps: Vector, speed: float, out: Vector
) -> None:
    """Advance without coupling by each of `steps`, into `out` shaped (3, steps, axes)."""
    none, state = np.zeros(out.shape[2]), np.empty((3, out.shape[2]))
    for i in range(len(steps)):
        advance(pieces, clock, deviation, steps[i], speed, none, state)
        for order in range(3):
            for axis in range(out.shape[2]):
                out[order, i, axis] = state[order, axis]
