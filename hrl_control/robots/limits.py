"""The one gate that every joint command passes."""

from collections.abc import Sequence

import numpy as np
from scipy.interpolate import PchipInterpolator

from hrl_control.contract import SECOND, Observation, Vector
from hrl_control.robots.robot import Robot
from hrl_control.robots.trajectory import Trajectory


class Limiter:
    """Keeps commands within the URDF's position, speed and effort limits."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._interface = robot.settings.command_interface
        self._tick = robot.tick
        self._travel = list(zip(robot.lower.tolist(), robot.upper.tolist(), strict=True))
        self._speeds = robot.max_velocity.tolist()
        self._efforts = robot.max_effort.tolist()
        self._time: int | None = None
        self._last: Sequence[float] = ()
        self.lagging = True
        """Whether the speed limit held back the last position command."""

    def __call__(self, wanted: Sequence[float], observation: Observation) -> list[float]:
        elapsed = self._tick if self._time is None else observation.time - self._time
        seconds = min(max(elapsed, 0), self._tick) / SECOND
        if self._time is None:
            self._last = observation.position
        self._time = observation.time
        if self._interface == "position":
            self._last = command = self._positions(wanted, seconds)
            return command
        self.lagging = False
        if self._interface == "effort":
            return [_clip(x, -most, most) for x, most in zip(wanted, self._efforts, strict=True)]
        # Never so fast that the joint would pass a limit within two ticks.
        horizon = 2 * self._tick / SECOND
        return [
            _clip(_clip(x, (low - at) / horizon, (high - at) / horizon), -most, most)
            for x, at, (low, high), most in zip(
                wanted, observation.position, self._travel, self._speeds, strict=True
            )
        ]

    def trajectory(self, times: Vector, positions: Vector, observation: Observation) -> Trajectory:
        """Return a trajectory through the positions that ends at rest, slowed down if need be.

        Its velocities keep the controller's cubics from overshooting any point.
        """
        robot, speeds = self._robot, self._robot.max_velocity
        here = np.clip(observation.position, robot.lower, robot.upper)
        positions = np.clip(positions, robot.lower, robot.upper)
        times = times + max(np.max(1.6 * np.abs(positions[0] - here) / speeds) - times[0], 0)
        velocities = PchipInterpolator(np.r_[0, times], np.vstack([here, positions]))(times, 1)
        velocities[-1] = 0
        state = np.array([here, np.clip(observation.velocity, -speeds, speeds)])
        whole = Trajectory(times, np.array([positions, velocities])).starting_from(state)
        stretch = max(np.max(_top_speeds(whole) / speeds), 1)
        whole_nanoseconds = np.rint(times * stretch * SECOND) / SECOND  # as a message has them
        return Trajectory(whole_nanoseconds, np.array([positions, velocities / stretch]))

    def stop(self) -> list[float]:
        """Return the command to leave in force: the last position, or no speed or effort."""
        return list(self._last) if self._interface == "position" else [0.0] * len(self._last)

    def _positions(self, wanted: Sequence[float], seconds: float) -> list[float]:
        command, self.lagging = [], False
        for x, last, (low, high), speed in zip(
            wanted, self._last, self._travel, self._speeds, strict=True
        ):
            if abs(x - last) > speed * seconds:
                x = last + speed * seconds if x > last else last - speed * seconds  # noqa: PLW2901
                self.lagging = True
            command.append(_clip(x, low, high))
        return command


def _top_speeds(trajectory: Trajectory) -> Vector:
    first, middle, last = trajectory.curve().derivative().c  # of quadratic Bézier pieces
    at = np.clip((first - middle) / (first - 2 * middle + last + 1e-30), 0, 1)
    turning = (1 - at) ** 2 * first + 2 * at * (1 - at) * middle + at**2 * last
    return np.abs([first, turning, last]).max(axis=(0, 1))


def _clip(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value
