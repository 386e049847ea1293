"""How far a robot has come along a trajectory. Under a speed slider, the clock does not tell."""

import numpy as np

from hrl_control.core.contract import Vector
from hrl_control.robots.trajectory import Setpoints, Trajectory

MOVING = 0.1  # s for which a joint that has moved counts as moving
GENTLE = 0.06  # s for its last step, from which a joint has crept to rest rather than been stopped
SURPRISE = 0.05  # rad or m of distance that count like 1 s away from the expected time
BACK = 0.5  # s by which a later look may correct an earlier one
SHORT = 0.2  # rad or m, by which a soft robot may come to rest short of where its trajectory does


class Course:
    """`time` is that of the point nearest to the joints that move, or else runs on at `pace`."""

    def __init__(
        self, trajectory: Trajectory, start: Vector, resolution: Vector, pace: float = 1.0
    ) -> None:
        """`start` is a position and a velocity. A move by less than `resolution` may be noise."""
        self.setpoints = Setpoints(trajectory.starting_from(start))
        self._times, self._points = self.setpoints.sampled()
        self._anchor, self._resolution = start[0], resolution
        self.time, self.pace = 0.0, pace
        self.moved_at = np.full(len(resolution), -np.inf)
        """When each joint last moved."""
        self._seconds = self._found = 0.0
        self._first: tuple[float, float] | None = None  # the seconds and time of the first move
        self._creeps = False

    @property
    def over(self) -> bool:
        return self.time >= self.setpoints.end

    def advance(self, seconds: float, position: Vector) -> bool:
        """Hear where the joints are, so many seconds after the trajectory was sent.

        Return whether they have just come to rest with it, if short of it.
        """
        self.time = min(self.time + self.pace * (seconds - self._seconds), seconds)
        self._seconds, moved = seconds, np.abs(position - self._anchor) > self._resolution
        still = seconds - self.moved_at.max()
        if moved.any():
            self._creeps = bool((seconds - self.moved_at[moved]).min() > GENTLE)
            self._anchor, self.moved_at[moved] = np.where(moved, position, self._anchor), seconds
            self._locate(seconds, position)
        elif self._creeps and still > MOVING and not self.over:
            return self._settle(seconds, position)
        return False

    def _locate(self, seconds: float, position: Vector) -> None:
        first, last = np.searchsorted(self._times, (self._found - BACK, seconds), "right")
        times = np.append(self.time, self._times[first:last])
        points = np.vstack([self.setpoints(self.time), self._points[first:last]])
        gaps = np.linalg.norm((points - position)[:, self.moved_at > seconds - MOVING], axis=1)
        self.time = float(times[np.argmin(gaps + SURPRISE * np.abs(times - self.time))])
        advanced = self.time > self._found
        self._found = max(self._found, min(self.time, self.setpoints.end))
        self._first = began, found = self._first or (seconds, self.time)
        # A constant lag is no lower pace, and nor is swinging about at the end.
        if advanced and not self.over and seconds - began > 2 * MOVING:
            self.pace = min(max((self._found - found) / (seconds - began), 0.02), 1)

    def _settle(self, seconds: float, position: Vector) -> bool:
        """Go on to where the trajectory itself next comes to rest, if that is near."""
        watched, first = np.isfinite(self._resolution), np.searchsorted(self._times, self.time)
        points = self._points[first:, watched]
        speeds = np.abs(np.diff(points, axis=0)).max(axis=1) / self._times[1]
        rest = np.append(speeds < self._resolution.min() / MOVING, True).argmax()
        gap = np.abs(points[rest] - position[watched]).max()
        covered = np.abs(position - self._points[0])[watched].max()
        if self._times[first + rest] > seconds or gap > min(SHORT, covered):
            return False
        self.time, self._creeps = float(self._times[first + rest]), False
        self._found, self.pace = self.time + BACK * bool(rest), max(self.pace, self.time / seconds)
        return True
