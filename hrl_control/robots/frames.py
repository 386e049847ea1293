"""Where a robot's links are, as far as its joints and its IMU tell."""

from collections.abc import Sequence

import numpy as np

from hrl_control.core.contract import Observation, Vector
from hrl_control.robots.kinematics import build_chain, link_frames
from hrl_control.robots.meshes import find_mesh, hulls
from hrl_control.robots.robot import Robot


class Frames:
    """A bolted robot's are in the frame of its root.

    A free one's are along the IMU's world axes, with the origin below the IMU and at the height of
    the robot's lowest point. That is on the floor, unless the robot is in the air.
    """

    def __init__(self, robot: Robot) -> None:
        self._robot, (self._chain, self.numbers) = robot, build_chain(robot)
        links = [robot.urdf.links[name] for name in self.numbers]
        self._moments = np.array([link.mass * np.r_[link.mass_centre, 1] for link in links])
        balls = [] if robot.bolted else _outline(robot)
        self._owners = [self.numbers[link] for link, _, _ in balls]
        self._points = np.array([[*point, 1] for _, point, _ in balls])
        self._radii = np.array([radius for _, _, radius in balls])
        self._seen: Observation | None = None

    def __call__(self, seen: Observation) -> Vector:
        """Return each link's [rotation | translation], shaped (links, 3, 4)."""
        if seen is not self._seen:
            frames = link_frames(self._chain, np.array(seen.position, float))
            self._seen, self._frames = (
                seen,
                frames if self._robot.bolted else self._upright(frames, seen),
            )
        return self._frames

    def mass_centre(self, seen: Observation) -> Vector:
        total = np.einsum("lij,lj->i", self(seen), self._moments)
        return np.c_[np.eye(3), total / self._moments[:, 3].sum()]

    def _upright(self, frames: Vector, seen: Observation) -> Vector:
        assert seen.imu
        imu = frames[self.numbers[self._robot.settings.imu_link]].copy()
        frames[:, :, 3] -= imu[:, 3]
        frames = matrix_of((0, 0, 0, *seen.imu.orientation))[:, :3] @ imu[:, :3].T @ frames
        heights = (frames[self._owners, 2] * self._points).sum(axis=1) - self._radii
        frames[:, 2, 3] -= heights.min()
        return frames


def matrix_of(pose: Sequence[float]) -> Vector:
    """Return [rotation | translation] for a position and a quaternion x, y, z, w."""
    x, y, z, i, j, k, w = pose
    return np.array(
        [
            [1 - 2 * (j * j + k * k), 2 * (i * j - k * w), 2 * (i * k + j * w), x],
            [2 * (i * j + k * w), 1 - 2 * (i * i + k * k), 2 * (j * k - i * w), y],
            [2 * (i * k - j * w), 2 * (j * k + i * w), 1 - 2 * (i * i + j * j), z],
        ]
    )


def _outline(robot: Robot) -> list[tuple[str, Vector, float]]:
    """Return the link, centre and radius of balls among which is the robot's lowest point."""
    links = robot.urdf.links.values()
    balls = [(link.name, *ball) for link in links for ball in link.contacts]
    for link in links:
        for kind, size, _, origin, _ in link.collisions:
            if kind in ("cylinder", "capsule"):  # A cylinder counts as the capsule inside it.
                half = max(size[1] - 2 * size[0] * (kind == "cylinder"), 0) / 2
                balls += [(link.name, origin[:3] @ [0, 0, z, 1], size[0]) for z in (-half, half)]
    balls += [(link, point, 0.0) for link, point in hull_points(robot)]
    return balls or [(link.name, np.zeros(3), 0.0) for link in links]


def hull_points(robot: Robot) -> list[tuple[str, Vector]]:
    """Return the corners of the collision meshes' hulls, each with its link."""
    return [
        (link.name, shape.origin[:3] @ [*corner, 1])
        for link in robot.urdf.links.values()
        for shape in link.collisions
        if shape.filename
        for corners, _ in hulls(find_mesh(shape.filename, robot.urdf.path), shape.size)
        for corner in corners
    ]
