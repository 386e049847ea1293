"""The effort that each joint needs, as a Kalman filter learns it from the efforts seen.

    effort = a g(q) + b + d v + I dv/dt + f sign(v)

g is the URDF's gravity, so `a` comes to 0 on a robot that makes up for its own weight. `b` drifts
as the robot moves, for what the URDF lacks.
"""

import numpy as np

from hrl_control.core.contract import Vector
from hrl_control.robots.gravity import Gravity
from hrl_control.robots.robot import Robot

WINDOW = 0.05  # s, over which each sample is a mean
NOISE = 0.05  # of the effort limit, in a sample
SURPRISE = 0.4  # of the effort limit, which a payload is taken to stay below
COUPLING = 0.1  # of the effort limit, that each rad/s² of the other joints may add


class Loads:
    def __init__(self, robot: Robot) -> None:
        self._robot, self._gravity, limit = robot, Gravity(robot), robot.max_effort
        count, unknown = len(limit), 0.1 if self._gravity.known else 0.25
        self._drift = (unknown * limit) ** 2  # of b's variance, for each radian of travel
        speed = [robot.urdf.joint(name).velocity or np.inf for name in robot.names]
        damping, inertia = limit / speed / 3, limit / robot.levers / 5
        spread = np.c_[np.ones(count), unknown * limit, damping, inertia, 0.1 * limit]
        self._prior = np.tile(np.eye(5)[0], (count, 1)), spread[:, :, None] ** 2 * np.eye(5)
        self._weights, self._covariance = map(np.copy, self._prior)
        self._earlier = self._prior  # before the last sample
        self._begun: tuple[Vector, Vector] | None = None
        self._sum, self._seconds, self._weight = np.zeros(count), 0.0, self._gravity(robot.start)
        self.load, self.doubt = np.zeros((2, count))
        """The effort that holds each joint still where it last was, and how wrong that may be."""
        self.excess = np.zeros(count)
        """The effort of the last sample that nothing explains, where that is large."""
        self.excess_time = np.zeros(count)

    def observe(
        self,
        position: Vector,
        velocity: Vector,
        effort: Vector,
        seconds: float,
        blocked: np.ndarray,
    ) -> None:
        """It learns nothing from a joint that may be `blocked`, or whose effort is NaN."""
        self._sum, self._seconds = self._sum + effort * seconds, self._seconds + seconds
        if self._begun and self._seconds >= WINDOW:
            way, change = position - self._begun[0], velocity - self._begun[1]
            self._covariance[:, 1, 1] += self._drift * np.abs(way / self._robot.levers).max()
            rate, ones = way / self._seconds, np.ones(len(way))
            sign = np.tanh(rate / (0.02 * self._robot.levers))
            middle = self._gravity(position - way / 2)
            features = np.c_[middle, ones, rate, change / self._seconds, sign]
            self._unlearn(features)
            self._learn(features, blocked)
            self._weight = self._gravity(position)
            at_rest = np.c_[self._weight, ones, np.zeros((len(way), 3))]
            self.load = (at_rest * self._weights).sum(axis=1)
            self.doubt = 3 * np.sqrt(np.einsum("ja,jab,jb->j", at_rest, self._covariance, at_rest))
        elif self._begun:
            return
        self._begun, self._sum, self._seconds = (position, velocity), np.zeros(len(effort)), 0.0

    def sure_load(self, position: Vector) -> Vector:
        """Return the part of the load there that is known. Too little only lets a robot sink."""
        share = _sure(np.maximum(self._weights[:, 0], 0), self._covariance[:, 0, 0])
        more = share * (self._gravity(position) - self._weight)
        return _sure(self.load, (self.doubt / 3) ** 2) + more

    @property
    def inertia(self) -> Vector:
        """It is infinite for a joint whose inertia is not yet known."""
        inertia = self._weights[:, 3]
        return np.where(inertia > 3 * np.sqrt(self._covariance[:, 3, 3]), inertia, np.inf)

    def relearn(self) -> None:
        """Forget the joints whose efforts it cannot explain, as after a change of payload."""
        wrong = self.excess != 0
        self._weights[wrong], self._covariance[wrong] = (each[wrong] for each in self._prior)
        self.excess[:] = self.excess_time[:] = 0
        self._earlier = self._weights.copy(), self._covariance.copy()

    def assume(self, load: Vector) -> None:
        """Hear which efforts hold the robot where it is, when none have been seen."""
        self.load = load

    def _unlearn(self, features: Vector) -> None:
        """A collision that began within the last sample looked like a payload, and was learned."""
        error = self._sum / self._seconds - (features * self._earlier[0]).sum(axis=1)
        learned = (self._weights - self._earlier[0])[:, 1] * np.sign(error)
        limit = SURPRISE * self._robot.max_effort
        wrong = (np.abs(error) > 2 * limit) & (learned > limit / 8)
        self._weights[wrong], self._covariance[wrong] = (each[wrong] for each in self._earlier)
        self._earlier = self._weights.copy(), self._covariance.copy()

    def _learn(self, features: Vector, blocked: np.ndarray) -> None:
        limit, gain = self._robot.max_effort, np.einsum("jab,jb->ja", self._covariance, features)
        variance = (gain * features).sum(axis=1)
        error = self._sum / self._seconds - (features * self._weights).sum(axis=1)
        own = COUPLING * np.abs(features[:, 3] / self._robot.levers) * ~self._robot.fingers
        coupling = np.sqrt(np.maximum(own @ own - own**2, 0))
        doubt = np.minimum(2 * np.sqrt(variance) / limit, SURPRISE + 4 * own)
        surprise = np.abs(error) / limit - doubt
        large = surprise > SURPRISE + coupling
        # An acceleration may explain a sample, which then neither counts nor clears the suspicion.
        lasting = (np.abs(error) > SURPRISE * limit) & (error * self.excess >= 0)
        self.excess = np.where(large, error, lasting * self.excess)
        self.excess_time = lasting * (self.excess_time + large * self._seconds)
        weight = ((surprise < SURPRISE / 2) & ~blocked) / (
            variance + ((NOISE + coupling / 2) * limit) ** 2
        )
        self._weights += gain * (weight * np.nan_to_num(error))[:, None]
        self._covariance -= gain[:, :, None] * gain[:, None] * weight[:, None, None]


def _sure(estimate: Vector, variance: Vector) -> Vector:
    return estimate**3 / (estimate**2 + variance + 1e-30)
