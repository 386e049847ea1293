"""The one gate that every joint command passes."""

from collections.abc import Sequence

import numpy as np
from scipy.interpolate import PchipInterpolator

from hrl_control.contract import SECOND, Observation, Vector
from hrl_control.errors import UserError
from hrl_control.robots.robot import Robot
from hrl_control.robots.trajectory import Trajectory

FADE = 0.2  # the share of the speed limit over which the allowed effort fades out


class Gate:
    """Keeps commands finite, and within the position, speed, effort and rate limits."""

    def __init__(self, robot: Robot) -> None:
        self._robot, self._interface = robot, robot.settings.command_interface
        self._travel = list(zip(robot.lower.tolist(), robot.upper.tolist(), strict=True))
        self._speeds, self._efforts = robot.max_velocity.tolist(), robot.max_effort.tolist()
        self._horizon = 2 * (robot.tick / SECOND + robot.settings.ramp_time)
        most = robot.max_effort if self._interface == "effort" else robot.max_velocity
        ramp = 1 if self._interface == "position" else robot.settings.ramp_time
        self._rates: list[float] = (most / ramp).tolist()
        self.take_over(())

    def take_over(self, command: Sequence[float]) -> None:
        """Go on from a command in force or, given none, from the robot as it is found."""
        self._last = command
        self._time: int | None = None
        self.lagging = True
        """Whether the rate limit held back the last command."""

    def __call__(self, wanted: Sequence[float], observation: Observation) -> list[float]:
        tick = self._robot.tick
        elapsed = tick if self._time is None else observation.time - self._time
        seconds, self._time = _clip(elapsed, 0, tick) / SECOND, observation.time
        is_position = self._interface == "position"
        last = self._last or (observation.position if is_position else [0.0] * len(wanted))
        ranges = self._travel if is_position else self._ranges(observation)
        command, self.lagging = [], False
        for x, before, (low, high), rate in zip(wanted, last, ranges, self._rates, strict=True):
            goal = _clip(x, low, high) if x == x else before * is_position  # NaN means: stop.
            step = rate * seconds
            self.lagging |= abs(goal - before) > step
            command.append(_clip(goal, before - step, before + step))
        if is_position and not self._last:  # The robot may be found just past a limit.
            command = [_clip(x, *limits) for x, limits in zip(command, ranges, strict=True)]
        self._last = command
        return command

    def trajectory(self, times: Vector, positions: Vector, observation: Observation) -> Trajectory:
        """Return a trajectory through the positions that ends at rest, slowed down if need be.

        Its velocities keep the controller's cubics from overshooting any point.
        """
        robot, speeds = self._robot, self._robot.max_velocity
        if not np.isfinite(positions).all():
            raise UserError("a planned path is not finite; check the skill and its exploration")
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

    def _ranges(self, observation: Observation) -> list[tuple[float, float]]:
        """Allow no speed that would soon pass a limit, and no effort that adds to such a speed."""
        ranges = []
        for at, rate, (low, high), speed, effort in zip(
            observation.position,
            observation.velocity,
            self._travel,
            self._speeds,
            self._efforts,
            strict=True,
        ):
            down = _clip((low - at) / self._horizon, -speed, speed)
            up = _clip((high - at) / self._horizon, -speed, speed)
            if self._interface == "effort":
                down = effort * _clip((down - rate) / (FADE * speed), -1, 1)
                up = effort * _clip((up - rate) / (FADE * speed), -1, 1)
            ranges.append((down, up))
        return ranges


def _top_speeds(trajectory: Trajectory) -> Vector:
    first, middle, last = trajectory.curve().derivative().c  # of quadratic Bézier pieces
    at = np.clip((first - middle) / (first - 2 * middle + last + 1e-30), 0, 1)
    turning = (1 - at) ** 2 * first + 2 * at * (1 - at) * middle + at**2 * last
    return np.abs([first, turning, last]).max(axis=(0, 1))


def _clip(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value
