"""The primitive for a position and an orientation.

A pose is any number of coordinates, then a quaternion x, y, z, w. The orientation moves as the
rotation vector r of its turn since the start, in the fixed frame: q = exp(r) q₀.
"""

import math
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from hrl_control.core.contract import Vector
from hrl_control.core.errors import UserError
from hrl_control.primitives import checks
from hrl_control.primitives.dmp import DMP
from hrl_control.primitives.motion import Coupling, Motion
from hrl_control.primitives.primitive import Primitive

POSE_NAMES = ("x", "y", "z", "qx", "qy", "qz", "qw")


class PoseDMP(Primitive):
    """Its velocities and accelerations end in three angular ones, in the fixed frame."""

    def __init__(self, dmp: DMP, orientation: Vector, names: Sequence[str] | None = None) -> None:
        """`dmp` moves the coordinates and r, and `orientation` is q₀."""
        self.dmp, self.weights, self.duration = dmp, dmp.weights, dmp.duration
        count, first = len(dmp.start) + 1, _rotation(orientation, "the start")
        self.names = checks.axis_names(POSE_NAMES if names is None and count == 7 else names, count)
        self.start, self.goal = _poses(np.array([dmp.start, dmp.goal]), first)

    @classmethod
    def fit(cls, t: Any, y: Any, n_weights: int = 30, names: Sequence[str] | None = None) -> Self:
        """Fit poses `y`, shaped (samples, coordinates + 4). A quaternion's sign is ignored."""
        times, paths, firsts = [], [], []
        for demonstration_times, poses in checks.demonstrations(t, y):
            if poses.shape[1] < 4:
                raise UserError(f"a pose ends in a quaternion, but has {poses.shape[1]} numbers")
            rotations = _rotation(poses[:, -4:], "row")
            times.append(demonstration_times)
            paths.append(np.c_[poses[:, :-4], _unwound(rotations * rotations[0].inv())])
            firsts.append(poses[0, -4:])
        mean = Rotation.from_quat(firsts).mean().as_quat()
        return cls(
            DMP.fit(times, paths, n_weights), math.copysign(1, mean @ firsts[0]) * mean, names
        )

    def begin(
        self,
        start: ArrayLike | None = None,
        goal: ArrayLike | None = None,
        duration: float | None = None,
        *,
        velocity: ArrayLike | None = None,
        coupling: Coupling | None = None,
    ) -> Motion:
        """A coupling sees the coordinates and r."""
        first, last = (
            checks.point(start, self.start, "start"),
            checks.point(goal, self.goal, "goal"),
        )
        seconds = self.duration if duration is None else duration
        return _PoseMotion(self.dmp, first, last, seconds, velocity, coupling)


class _PoseMotion(Motion):
    def __init__(self, dmp: DMP, start: Vector, goal: Vector, *rest: Any) -> None:
        self._first, self._shown = _rotation(start[-4:], "start"), dmp.goal[-3:]
        origin = np.r_[start[:-4], 0, 0, 0]
        super().__init__(lambda end: dmp.reference(origin, end), origin, self._inward(goal), *rest)

    @property
    def goal(self) -> Vector:
        return _poses(self._goal, self._first)

    @goal.setter
    def goal(self, goal: ArrayLike) -> None:
        self._aim(self._inward(checks.point(goal, self.goal, "goal")))

    def _inward(self, goal: Vector) -> Vector:
        """Turn the short way, or the long way if that is what a demonstration past 180° showed."""
        turn = (_rotation(goal[-4:], "goal") * self._first.inv()).as_rotvec()
        if (angle := np.linalg.norm(turn)) > 1e-6 and np.linalg.norm(self._shown) > math.pi - 0.1:
            ways = turn, turn * (1 - math.tau / angle)
            turn = min(ways, key=lambda way: math.dist(way, self._shown))
        return np.r_[goal[:-4], turn]

    def _lag(self, measured: ArrayLike) -> float:
        wanted = _poses(self._state[0], self._first)
        pose = checks.point(measured, wanted, "measured")
        turn = _rotation(pose[-4:], "measured") * Rotation.from_quat(wanted[-4:]).inv()
        return math.hypot(math.dist(pose[:-4], wanted[:-4]), turn.magnitude())

    def _outward(self, states: Vector) -> tuple[Vector, Vector, Vector]:
        (turn, rate, change), moment = states[..., -3:].copy(), 1e-6
        states[1, ..., -3:] = spin = _spin(turn, rate)
        states[2, ..., -3:] = (_spin(turn + moment * rate, rate + moment * change) - spin) / moment
        return _poses(states[0], self._first), states[1], states[2]


def continuous(quaternions: Vector) -> Vector:
    """Return the same orientations, each with the sign that is nearest to the one before."""
    flips = np.r_[False, (quaternions[1:] * quaternions[:-1]).sum(axis=1) < 0]
    return quaternions * np.where(flips.cumsum() % 2, -1, 1)[:, None]


def _rotation(quaternions: Vector, name: str) -> Rotation:
    lengths = np.atleast_1d(np.linalg.norm(quaternions, axis=-1))
    if len(wrong := np.flatnonzero(np.abs(lengths - 1) > 0.1)):
        place = f"{name} {wrong[0]}" if quaternions.ndim > 1 else name
        raise UserError(f"the quaternion of {place} has length {lengths[wrong[0]]:.3g}, not 1")
    return Rotation.from_quat(quaternions)


def _poses(points: Vector, first: Rotation) -> Vector:
    quaternions = (Rotation.from_rotvec(points[..., -3:]) * first).as_quat()
    return np.concatenate([points[..., :-3], quaternions], axis=-1)


def _unwound(turns: Rotation) -> Vector:
    """Return rotation vectors that go on past 180° without a jump."""
    quaternions = continuous(turns.as_quat(canonical=True))
    halves = np.arctan2(np.linalg.norm(quaternions[:, :3], axis=1), quaternions[:, 3])
    if (far := halves > math.radians(170)).any():
        raise UserError(
            f"by row {np.argmax(far)} the orientation has turned over 340° from its start; "
            "teach the turn in two parts"
        )
    return 2 * quaternions[:, :3] / np.sinc(halves / np.pi)[:, None]


def _spin(turn: Vector, rate: Vector) -> Vector:
    """Return the angular velocity of exp(r), by the left Jacobian of SO(3)."""
    angle = np.maximum(np.linalg.norm(turn, axis=-1, keepdims=True), 1e-3)
    across = np.cross(turn, rate)
    second = (angle - np.sin(angle)) / angle**3 * np.cross(turn, across)
    return rate + (1 - np.cos(angle)) / angle**2 * across + second
