"""From a primitive to a path of the joints."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from hrl_control.core.contract import Vector
from hrl_control.primitives.api import DMP, Avoidance, Obstacle, PoseDMP
from hrl_control.primitives.basis import minimum_jerk
from hrl_control.robots.hand import Hand

SPACING = 0.04  # s between points
MAX_POINTS = 250  # A controller subscribes best-effort, and a large message is easily lost.
REACHED = 0.005  # m, and the same in a quaternion's units


class Path(NamedTuple):
    """Arrays with one row a point."""

    times: Vector
    position: Vector
    acceleration: Vector  # the size of the primitive's, so the hand's or the joints'
    avoidance: Vector  # the size of the part of it that avoids obstacles
    reachable: bool = True

    def ending_at(self, position: Vector) -> Self:
        """Return it bent smoothly to another end."""
        share = minimum_jerk(self.times / self.times[-1])[:, None]
        return self._replace(position=self.position + share * (position - self.position[-1]))

    def then(self, position: Vector, seconds: float) -> Self:
        """Return it with a last step, which takes a third of the time, and then a wait."""
        return self._replace(
            times=np.r_[self.times, self.times[-1] + seconds * np.array([1 / 3, 1])],
            position=np.vstack([self.position, position, position]),
            acceleration=np.r_[self.acceleration, 0, 0],
            avoidance=np.r_[self.avoidance, 0, 0],
        )


def joint_path(dmp: DMP, joints: Sequence[int], position: Vector, velocity: Vector) -> Path:
    """Move the given joints by a primitive, and hold the others."""
    rollout = dmp.rollout(_spacing(dmp), position[joints], velocity=velocity[joints])
    positions = np.tile(position, (len(rollout.t), 1))
    positions[:, joints] = rollout.position
    return Path(rollout.t, positions, np.linalg.norm(rollout.acceleration, axis=1), 0 * rollout.t)


def hand_path(
    primitive: PoseDMP, hand: Hand, obstacles: list[Obstacle], position: Vector, velocity: Vector
) -> Path:
    avoid, pushes = Avoidance(obstacles), []

    def coupling(*state: Vector) -> Vector:
        pushes.append(avoid(*state))
        return pushes[-1]

    start, twist = hand.pose(position), hand.twist(position, velocity)
    motion = primitive.begin(start, velocity=twist, coupling=coupling)
    # An obstacle may keep the hand from its goal for good, so the time is fixed.
    rollout = motion.run(_spacing(primitive.dmp), primitive.duration)
    positions, sizes = hand.follow(rollout.position, position), np.linalg.norm(pushes, axis=1)
    end, wanted = hand.pose(positions[-1]), rollout.position[-1]
    miss = np.linalg.norm(end[:3] - wanted[:3]) + 1 - abs(end[3:] @ wanted[3:])
    return Path(
        rollout.t,
        positions,
        np.linalg.norm(rollout.acceleration[:, :3], axis=1),
        np.array([part.mean() for part in np.array_split(sizes, len(rollout.t))]),
        bool(miss < REACHED),
    )


def _spacing(dmp: DMP) -> float:
    points = min(round(dmp.duration / SPACING), max(MAX_POINTS, 2 * len(dmp.weights)))
    return dmp.duration / max(points, 2 * len(dmp.weights) // 3, 8)
