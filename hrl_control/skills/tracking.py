"""Having a trajectory controller follow a path. It never replies, so the joints must tell."""

from collections.abc import Sequence

import numpy as np

from hrl_control.core.contract import SECOND, Observation, Vector
from hrl_control.robots.trajectory import Trajectory
from hrl_control.safety.course import MOVING, Course
from hrl_control.safety.gate import Gate
from hrl_control.tasks.paths import Path
from hrl_control.tasks.settings import ExecutorSettings

LEAD = 0.1  # s to a trajectory's first point, over which the controller blends it in
SETTLING = 0.3  # s that the joints get to catch up at the end
NEAR = 0.01  # rad or m; a smaller movement could be noise
STUCK = 1.0  # s for which a joint that lags may stand still
SLOWEST = 1 / 32


class Tracker:
    """Sends the whole path, and waits for a robot that keeps to it, however slowly.

    A robot that lags and cuts the path gets the rest at half the pace or less. One that stands
    still gets nothing more. Fingers are not watched, since they stall on what they hold. Whatever
    else happens, it ends after twice the time that the slowest pace would take.
    """

    def __init__(self, path: Path, gate: Gate) -> None:
        self.path, self._gate, self._arm = path, gate, ~gate.robot.fingers
        self.at = 0.0
        """The time along the path."""
        self.sent = 0
        """When the trajectory in force was sent."""
        self.done = self.stuck = self.moved = self.confined = False
        self._speed: float | None = None  # with which the trajectory in force was sent
        self._pace, self._spent = 1.0, 0.0  # and the share of its time limit
        self._time: int | None = None
        self._top_speeds = np.zeros(len(self._arm))  # at which each joint has lagged
        self._waited = 0  # ticks for a joint that lags and stands still
        self.retime(path)

    def retime(self, path: Path) -> None:
        """Go on along the same points, at other times."""
        self.at = float(np.interp(self.at, self.path.times, path.times))
        self.path, self._speed = path, None
        rates = np.abs(np.diff(path.position, axis=0)) / np.diff(path.times)[:, None]
        needed = path.times[-1] * max(np.max(rates / self._gate.robot.max_velocity), 1)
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
        self.confined, self._sag = self._gate.confined, self._gate.sag
        state = np.array([observation.position + self._sag, observation.velocity])
        resolution = np.where(self._arm, NEAR / 2 * self._gate.robot.levers, np.inf)
        self._course = Course(trajectory, state, resolution, self._gate.pace)
        along = times[first:][: len(trajectory.times)]
        self._schedule = np.r_[0, trajectory.times], np.r_[self.at, along]
        self._origin, self._asked = state[0], 0.0
        return trajectory

    def observe(self, observation: Observation, settings: ExecutorSettings) -> None:
        step, self._time = observation.time - (self._time or observation.time), observation.time
        self._spent += step / SECOND * min(settings.speed, 1) / self._limit
        if self._spent > 1 and not self.done:
            self.done = self.stuck = True
        if self.done or self._speed is None:
            return
        elapsed, position = (
            (observation.time - self.sent) / SECOND,
            observation.position + self._sag,
        )
        course, setpoints = self._course, self._course.setpoints
        course.advance(elapsed, position)
        seconds = min(elapsed, course.time + SETTLING)
        wanted, late = setpoints(seconds), seconds - setpoints.end
        self.at, lag = float(np.interp(seconds, *self._schedule)), self._gap(wanted, position)
        self._asked = max(self._asked, self._gap(wanted, self._origin))
        self.moved |= self._gap(position, self._origin) >= min(NEAR, self._asked / 10) > NEAR / 10
        ignored = self._asked > 2 * NEAR and not self.moved

        if lag > settings.max_lag or (ignored and late > SETTLING):
            self._catch_up(elapsed, position, observation.velocity, settings.max_lag)
        else:
            self.done = late >= SETTLING or (late >= 0 and lag < NEAR)

    def _catch_up(
        self, elapsed: float, position: Vector, velocity: Sequence[float], max_lag: float
    ) -> None:
        """A lower pace helps a joint at its top speed, and not one that sags."""
        course = self._course
        off = np.abs(course.setpoints(course.time) - position) * self._arm
        moves = elapsed - course.moved_at <= MOVING
        errors = (course.setpoints(elapsed) - position) * moves
        laggard = int(np.argmax(np.abs(errors)))
        speed = velocity[laggard] * np.sign(errors[laggard])
        held = not moves[off.argmax()] and (off.max() > max_lag or course.over)
        self._waited = self._waited + 1 if held else 0
        if self._waited * self._gate.robot.tick > STUCK * SECOND:
            self.done = self.stuck = True
        elif (
            off.max() > max_lag / 4
            and moves[off.argmax()]
            and speed > 0.8 * self._top_speeds[laggard]
        ):
            self._top_speeds[laggard] = speed
            self._pace *= min(max(course.pace, 1 / 4), 1 / 2)
            self.done = self.stuck = self._pace < SLOWEST
            self.at, self._speed = self._nearest(position), None

    def _gap(self, one: Vector, other: Vector) -> float:
        return float(np.abs(one - other)[self._arm].max(initial=0))

    def _nearest(self, position: Vector) -> float:
        """Look no further than a robot can be that missed a slower trajectory."""
        times = self.path.times
        begin = max(np.searchsorted(times, self._schedule[1][0], "right") - 1, 0)
        window = slice(begin, np.searchsorted(times, self.at + 0.5, "right"))
        gaps = np.linalg.norm((self.path.position[window] - position)[:, self._arm], axis=1)
        return float(times[window][np.argmin(gaps)])
