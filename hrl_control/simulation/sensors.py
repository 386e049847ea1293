"""The simulated IMU, the object's pose, and sensor noise. PyBullet only lends its quaternions."""

from collections.abc import Sequence

import numpy as np

from hrl_control.core.contract import GRAVITY, SECOND, ImuReading, Observation
from hrl_control.simulation.bullet.library import pybullet
from hrl_control.simulation.simulator import Simulator


class Imu:
    """Sits at a link's mass centre, with the link's axes. Read it once a tick."""

    def __init__(self, simulator: Simulator) -> None:
        self._motion, self._rate = simulator.imu_motion, SECOND / simulator.setup.robot.tick
        self.restart()

    def restart(self) -> None:
        """Forget the last velocity, so that a reset does not read as an impact."""
        self._velocity = self._motion()[1]

    def read(self) -> ImuReading:
        orientation, velocity, spin = self._motion()
        (x, y, z), (x0, y0, z0), rate = velocity, self._velocity, self._rate
        self._velocity = velocity
        force = (x - x0) * rate, (y - y0) * rate, (z - z0) * rate + GRAVITY
        return ImuReading(orientation, _in_frame(orientation, spin), _in_frame(orientation, force))


def tracked_pose(simulator: Simulator) -> Sequence[float] | None:
    """Return the pose of the middle of the object's base, or the robot's on the map."""
    layout = simulator.setup.layout
    if not (layout.plan or layout.object):
        return None
    position, orientation = simulator.tracked_pose()
    if layout.object:
        down = (0, 0, -layout.object.height / 2), (0, 0, 0, 1)
        position, orientation = pybullet.multiplyTransforms(position, orientation, *down)
        position = (position - layout.lift).tolist()
    return *position, *orientation


def with_noise(
    exact: Observation, angle: float, rate: float, levers: list[float], random: np.random.Generator
) -> Observation:
    """Add Gaussian noise of the given standard deviations to all angles and rates.

    `levers` has a factor on them for each joint.
    """
    draws, imu = iter(random.standard_normal(2 * len(exact.position) + 6).tolist()), exact.imu

    def noisy(
        values: Sequence[float], size: float, each: Sequence[float] = (1,) * 3
    ) -> list[float]:
        return [x + size * lever * next(draws) for x, lever in zip(values, each, strict=True)]

    if imu:
        tilt = pybullet.getQuaternionFromEuler(noisy((0, 0, 0), angle))
        _, orientation = pybullet.multiplyTransforms((0, 0, 0), imu.orientation, (0, 0, 0), tilt)
        imu = ImuReading(orientation, noisy(imu.angular_velocity, rate), imu.linear_acceleration)
    position, velocity = noisy(exact.position, angle, levers), noisy(exact.velocity, rate, levers)
    return Observation(exact.time, position, velocity, imu, exact.object, wrench=exact.wrench)


def _in_frame(orientation: Sequence[float], vector: Sequence[float]) -> tuple[float, float, float]:
    """Rotate a vector by the inverse of a quaternion."""
    (i, j, k, w), (x, y, z) = orientation, vector
    a, b, c = 2 * (k * y - j * z), 2 * (i * z - k * x), 2 * (j * x - i * y)
    return x + w * a + k * b - j * c, y + w * b + i * c - k * a, z + w * c + j * a - i * b
