"""Proof that the robot listens: from rest, each joint is nudged until it moves, and no further."""

import numpy as np

from hrl_control.core.contract import SECOND, Observation, Vector
from hrl_control.robots.trajectory import Command
from hrl_control.safety.brake import HOLD_IN, Brake
from hrl_control.safety.gate import Gate
from hrl_control.safety.observer import Observer

AT_REST, SETTLING = 0.2, 3.0  # s of stillness before the nudge; and the longest wait for that
RISE, WAIT = 0.4, 0.8  # s in which the nudge grows; and after which a joint has not answered
POSITION, VELOCITY, EFFORT = 0.04, 0.2, 0.15  # the largest: rad, rad/s, of the effort limit


class Proof:
    """Call it with each observation until it is `over`. It leaves the robot where it was."""

    def __init__(self, observer: Observer, gate: Gate, brake: Brake, attempt: int) -> None:
        self._observer, self._gate, self._brake = observer, gate, brake
        self._sign = (-1) ** attempt  # One way may be blocked.
        self.over, self.refusal = False, ""
        self._seconds, self._watched = 0.0, ~observer.robot.fingers
        self._origin: Vector | None = None
        self._nudge, self._breakaway = np.zeros((2, len(self._watched)))
        self._answered = np.full(len(self._watched), np.nan)  # after how many seconds
        observer.calibrate()

    def __call__(self, observation: Observation) -> Command:
        self._seconds += self._observer.seconds
        if self._origin is None:
            return self._settle(observation)
        robot, response = self._observer.robot, self._observer.following.response
        way = (observation.position - self._origin) * np.sign(self._largest)
        new = np.isnan(self._answered) & (way > response.resolution) & self._watched
        self._answered[new], self._breakaway[new] = self._seconds, np.abs(self._nudge[new])
        silent = np.isnan(self._answered) & self._watched
        # The floor may hold back any joint of a free robot.
        heard = not silent.any() or not (robot.bolted or np.isnan(self._answered).all())
        ends = heard or self._seconds > WAIT
        stride = np.abs(self._largest) * robot.tick / SECOND / RISE
        wanted = self._largest * (silent & (not ends))
        self._nudge = np.clip(wanted, self._nudge - 3 * stride, self._nudge + 3 * stride)
        rising = np.minimum(np.abs(self._largest) * self._seconds / RISE, np.abs(self._nudge))
        self._nudge = np.copysign(rising, self._nudge)
        if self._observer.interface == "trajectory":
            if not ends:
                return None
            self._conclude(heard, silent)
            return self._trajectory(0 * self._largest, observation)
        if ends and not self._nudge.any():
            self._conclude(heard, silent)
        return self._gate((self._brake.values(observation) + self._nudge).tolist(), observation)

    def _settle(self, observation: Observation) -> Command:
        observer, following = self._observer, self._observer.following
        moving = (following.still < AT_REST) & self._watched
        if moving.any() and self._seconds > SETTLING:
            self.over = True
            self.refusal = f"'{observer.robot.names[moving.argmax()]}' does not come to rest"
        elif not moving.any() and self._seconds > AT_REST + following.response.time:
            observer.calibrate()
            self._origin, self._seconds = np.array(observation.position), 0.0
            self._standing, self._largest = observer.demand(self._origin), self._size(self._origin)
            if observer.interface == "trajectory":
                return self._trajectory(self._largest, observation)
        if observer.interface == "trajectory":
            return self._brake(observation)
        return self._gate(self._brake.values(observation).tolist(), observation)

    def _trajectory(self, nudge: Vector, observation: Observation) -> Command:
        """The controller starts it from the readings, so its first point takes up the sag."""
        points = self._brake.last + np.outer([HOLD_IN / RISE, 1], nudge)
        return self._gate.trajectory(np.array([HOLD_IN, RISE]), points, observation)

    def _size(self, position: Vector) -> Vector:
        """Towards the start posture, which is the way that the robot will go, and inside limits."""
        robot, response = self._observer.robot, self._observer.following.response
        room = np.maximum(POSITION * robot.levers, 3 * response.resolution)
        sign = np.where(np.abs(robot.start - position) > room, robot.start - position, self._sign)
        sign[position + 2 * room > robot.upper], sign[position - 2 * room < robot.lower] = -1, 1
        sizes = {
            "velocity": np.minimum(VELOCITY * room / POSITION, robot.max_velocity),
            "effort": EFFORT * robot.max_effort,
        }
        return np.sign(sign) * sizes.get(self._observer.interface, room) * self._watched

    def _conclude(self, heard: bool, silent: np.ndarray) -> None:
        observer, following, self.over = self._observer, self._observer.following, True
        if heard:
            slowest = float(np.nan_to_num(self._answered).max())
            following.response = following.response.with_breakaway(self._breakaway, slowest)
            observer.trust(self._standing)
            observer.loads.relearn()
        else:
            names = ", ".join(f"'{name}'" for name in np.array(observer.robot.names)[silent])
            self.refusal = (
                f"{names} did not follow a small test movement; check that the controller is "
                "active, and that the robot is enabled and free to move"
            )
