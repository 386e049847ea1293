"""Each curve that SciPy evaluates for the package, against values worked out without SciPy."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.polynomial import Polynomial
from support import task_of

from hrl_control.core.contract import Observation
from hrl_control.primitives.basis import DEGREE, basis_of
from hrl_control.robots.trajectory import Setpoints, Trajectory
from hrl_control.safety.gate import Gate

SEEDS = st.integers(0, 1000)


def hermite(span, first, last):
    """Solve for the polynomial that has these derivatives at 0 and at `span`."""
    powers = [Polynomial.basis(power) for power in range(2 * len(first))]
    rows = [[p.deriv(k)(at) for p in powers] for at in (0, span) for k in range(len(first))]
    return Polynomial(np.linalg.solve(rows, [*first, *last]))


def cox_de_boor(knots, index, degree, at):
    if not degree:
        return float(knots[index] <= at < knots[index + 1])
    value, (a, b), (c, d) = 0.0, knots[index : index + 2], knots[index + degree :][:2]
    if c > a:
        value += (at - a) / (c - a) * cox_de_boor(knots, index, degree - 1, at)
    if d > b:
        value += (d - at) / (d - b) * cox_de_boor(knots, index + 1, degree - 1, at)
    return value


@given(st.integers(1, 3), st.integers(1, 4), st.integers(2, 6), SEEDS)
def test_a_trajectory_is_linear_cubic_or_quintic_between_its_points(orders, joints, points, seed):
    random = np.random.default_rng(seed)
    times, states = random.uniform(0.1, 1, points).cumsum(), random.normal(size=(3, points, joints))
    setpoints = Setpoints(Trajectory(times, states[:orders]))
    for piece, span in enumerate(np.diff(times)):
        ends = zip(states[:orders, piece].T, states[:orders, piece + 1].T, strict=True)
        expected = [hermite(span, *pair)(0.3 * span) for pair in ends]
        assert setpoints(times[piece] + 0.3 * span) == pytest.approx(expected, abs=1e-9)


def test_the_gate_slows_a_trajectory_to_exactly_the_speed_limit():
    robot = task_of().robot
    points = np.array([[0.0, 0.0], [0.5, 0.2], [2.0, 0.4], [2.1, 0.1]])
    seen = Observation(0, (0.0, 0.0), (0.0, 0.0))
    times, states = Gate(robot).trajectory(np.array([0.1, 0.2, 0.3, 0.4]), points, seen)
    speeds = [
        hermite(span, states[:, i, 0], states[:, i + 1, 0]).deriv()(np.linspace(0, span, 1000))
        for i, span in enumerate(np.diff(times))
    ]
    assert np.max(speeds) == pytest.approx(robot.max_velocity[0], rel=1e-4)
    # Fritsch and Carlson's slope between even steps is the harmonic mean of theirs.
    assert states[1, 1, 0] * (times[1] - times[0]) == pytest.approx(2 / (1 / 0.5 + 1 / 1.5))


@given(st.integers(2, 9), st.integers(1, 3), st.booleans(), st.floats(0, 0.999), SEEDS)
def test_a_primitive_is_a_quintic_b_spline(weights, axes, periodic, phase, seed):
    controls = np.random.default_rng(seed).normal(size=(weights + 2 * (not periodic), axes))
    if periodic:
        knots = [step / weights for step in range(-DEGREE, weights + DEGREE + 1)]
        rows = [controls[i % weights] for i in range(weights + DEGREE)]
    else:
        knots = [0] * DEGREE + [step / (weights - 1) for step in range(weights)] + [1] * DEGREE
        rows = [controls[0], *controls, controls[-1]]
    expected = sum(cox_de_boor(knots, i, DEGREE, phase) * row for i, row in enumerate(rows))
    basis = basis_of(weights, periodic)
    assert basis.curve(controls)(phase) == pytest.approx(expected, abs=1e-9)
    pieces = basis.pieces(controls)
    part = math.floor(phase * len(pieces))
    values = [Polynomial(powers)(phase - part / len(pieces)) for powers in pieces[part]]
    assert values == pytest.approx(expected, abs=1e-9)
