"""The pose of a robot's hand, and the joint positions that bring it about."""

import numpy as np
from numba import njit
from scipy.spatial.transform import Rotation

from hrl_control.core.contract import Vector
from hrl_control.robots.kinematics import build_chain, link_frames
from hrl_control.robots.robot import Robot

DAMPING = 1e-3  # bounds a step near a singularity
SETTLING = 0.1  # the share of the way to the start posture that spare joints go at each pose
ITERATIONS = 8


class Hand:
    """Poses are x, y, z, qx, qy, qz, qw in the frame of the URDF's root."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._chain, numbers = build_chain(robot)
        self._link = numbers[robot.settings.hand_link]

    def position(self, joints: Vector) -> Vector:
        return link_frames(self._chain, joints)[self._link, :, 3]

    def pose(self, joints: Vector) -> Vector:
        frame = link_frames(self._chain, joints)[self._link]
        return np.r_[frame[:, 3], Rotation.from_matrix(frame[:, :3]).as_quat()]

    def twist(self, joints: Vector, rates: Vector) -> Vector:
        """Return the hand's linear and angular velocity."""
        return _linearise(self._chain, self._link, joints, np.zeros((3, 4)))[0] @ rates

    def follow(self, poses: Vector, joints: Vector) -> Vector:
        """Return joint positions for each pose, from `joints` on, by damped least squares.

        A pose that is out of reach is approached as nearly as the joint limits allow.
        """
        robot, path = self._robot, []
        turns = Rotation.from_quat(poses[:, 3:]).as_matrix()
        for frame in np.concatenate([turns, poses[:, :3, None]], axis=2):
            drift = np.zeros(len(joints))
            for iteration in range(ITERATIONS):
                jacobian, error = _linearise(self._chain, self._link, joints, frame)
                if iteration and error @ error < 1e-10:
                    break
                # In step with the hand's own motion, so that the joints start and end at rest.
                share = 0 if iteration else min(np.sqrt(error @ error) / 0.02, 1) * SETTLING
                drift = share * (robot.start - joints) * jacobian.any(axis=0)
                square = jacobian @ jacobian.T + DAMPING * np.eye(6)
                step = drift + jacobian.T @ np.linalg.solve(square, error - jacobian @ drift)
                step /= max(np.abs(step).max() / 0.2, 1)
                joints = np.minimum(np.maximum(joints + step, robot.lower), robot.upper)
            path.append(joints)
        return np.array(path)


@njit(cache=True)
def _linearise(
    chain: np.ndarray, link: int, joints: Vector, wanted: Vector
) -> tuple[Vector, Vector]:
    """Return the link's Jacobian, and the twist that would take it to the frame `wanted`."""
    frames = link_frames(chain, joints)
    jacobian, error, own = np.zeros((6, len(joints))), np.zeros(6), frames[link]
    for row in range(3):
        a, b = (row + 1) % 3, (row + 2) % 3
        error[row] = wanted[row, 3] - own[row, 3]
        for k in range(3):
            error[row + 3] += (own[a, k] * wanted[b, k] - own[b, k] * wanted[a, k]) / 2
    while link:
        joint, frame, axis = chain[link - 1], frames[link], np.zeros(3)
        for row in range(3):
            for k in range(3):
                axis[row] += frame[row, k] * joint["axis"][k]
        for row in range(3 if joint["joint"] >= 0 else 0):
            a, b = (row + 1) % 3, (row + 2) % 3
            swing = axis[a] * (own[b, 3] - frame[b, 3]) - axis[b] * (own[a, 3] - frame[a, 3])
            linear, angular = (axis[row], 0.0) if joint["slides"] else (swing, axis[row])
            jacobian[row, joint["joint"]] += joint["factor"] * linear
            jacobian[row + 3, joint["joint"]] += joint["factor"] * angular
        link = joint["parent"]
    return jacobian, error
