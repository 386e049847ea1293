"""Having a trajectory controller follow a path. It never replies, so the joints must tell."""

import numpy as np

from hrl_control.contract import SECOND, Observation, Vector
from hrl_control.robots.robot import Robot
from hrl_control.robots.trajectory import Setpoints, Trajectory
from hrl_control.safety.gate import Gate
from hrl_control.tasks.paths import Path
from hrl_control.tasks.settings import ExecutorSettings

LEAD = 0.1  # s to a trajectory's first point, over which the controller blends it in
SETTLING = 0.3  # s that the joints get to catch up at the end
NEAR = 0.01  # rad or m; a smaller movement could be noise
TRIES = 3  # of sending a trajectory that moves nothing
SLOWEST = 1 / 32


class Tracker:
    """Sends the whole path, and the rest of it again when the speed changes or the robot lags.

    A robot that lags gets the rest at half the pace, from the point of the path nearest to it.
    Fingers are not watched, since they stall on what they hold. Whatever else happens, it ends
    after twice the time that the slowest pace would take.
    """

    def __init__(self, path: Path, robot: Robot, gate: Gate) -> None:
        self.path, self._gate, self._arm = path, gate, ~robot.fingers
        self.at = 0.0
        """The time along the path."""
        self.sent = 0
        """When the trajectory in force was sent."""
        self.done = self.stuck = self.moved = False
        self._speed: float | None = None  # with which the trajectory in force was sent
        self._pace, self._tries = 1.0, 0
        self._speeds, self._spent = robot.max_velocity, 0.0  # the share of its time limit
        self._time: int | None = None
        self.retime(path)

    def retime(self, path: Path) -> None:
        """Go on along the same points, at other times."""
        self.at = float(np.interp(self.at, self.path.times, path.times))
        self.path, self._speed = path, None
        rates = np.abs(np.diff(path.position, axis=0)) / np.diff(path.times)[:, None]
        needed = path.times[-1] * max(np.max(rates / self._speeds), 1)
        self._limit = 2 * (LEAD + needed + SETTLING) / SLOWEST

    def command(self, observation: Observation, settings: ExecutorSettings) -> Trajectory | None:
        if self.done or self._speed == settings.speed:
            return None
        self._speed, self.sent = settings.speed, observation.time
        pace, times = settings.speed * self._pace, self.path.times
        first = min(np.searchsorted(times, self.at + LEAD * pace), len(times) - 1)
        ahead = (times[first:] - self.at) / pace
        ahead += max(LEAD - ahead[0], 0)
        trajectory = self._gate.trajectory(ahead, self.path.position[first:], observation)
        state = np.array([observation.position, observation.velocity])
        self._setpoints = Setpoints(trajectory.starting_from(state))
        self._schedule = np.r_[0, trajectory.times], np.r_[self.at, times[first:]]
        self._origin, self._asked, self._travelled = state[0], 0.0, 0.0
        return trajectory

    def observe(self, observation: Observation, settings: ExecutorSettings) -> None:
        step, self._time = observation.time - (self._time or observation.time), observation.time
        self._spent += step / SECOND * min(settings.speed, 1) / self._limit
        if self._spent > 1 and not self.done:
            self.done = self.stuck = True
        if self.done or self._speed is None:
            return
        seconds, position = (observation.time - self.sent) / SECOND, np.array(observation.position)
        wanted, late = self._setpoints(seconds), seconds - self._setpoints.end
        self.at, lag = float(np.interp(seconds, *self._schedule)), self._gap(wanted, position)
        self._asked = max(self._asked, self._gap(wanted, self._origin))
        self._travelled = max(self._travelled, self._gap(position, self._origin))
        ignored = self._asked > 2 * NEAR and self._travelled < min(self._asked / 10, NEAR)
        self.moved |= self._travelled >= NEAR

        if lag > settings.max_lag or (ignored and late > SETTLING):
            self._tries = self._tries + 1 if ignored else 0
            self._pace /= 1 if ignored else 2
            self.done = self.stuck = self._tries >= TRIES or self._pace < SLOWEST
            self.at, self._speed = self._nearest(position), None
        else:
            self.done = late > SETTLING or (late >= 0 and lag < NEAR)

    def _gap(self, one: Vector, other: Vector) -> float:
        return float(np.abs(one - other)[self._arm].max(initial=0))

    def _nearest(self, position: Vector) -> float:
        """Look no further than a robot can be that missed a slower trajectory."""
        times = self.path.times
        begin = max(np.searchsorted(times, self._schedule[1][0], "right") - 1, 0)
        window = slice(begin, np.searchsorted(times, self.at + 0.5, "right"))
        gaps = np.linalg.norm((self.path.position[window] - position)[:, self._arm], axis=1)
        return float(times[window][np.argmin(gaps)])
