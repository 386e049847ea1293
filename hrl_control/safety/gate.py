"""The one gate that every joint command passes."""

from collections.abc import Sequence

import numpy as np
from scipy.interpolate import PchipInterpolator

from hrl_control.core.contract import SECOND, Observation, Vector
from hrl_control.core.errors import UserError
from hrl_control.robots.robot import Robot
from hrl_control.robots.trajectory import Setpoints, Trajectory
from hrl_control.safety.workspace import Workspace

FADE = 0.2  # the share of the speed limit over which the allowed effort fades out


class Gate:
    """Keeps commands finite, within the limits of the joints, and in the workspace."""

    def __init__(self, robot: Robot, workspace: Workspace | None = None) -> None:
        self.robot, self.workspace = robot, workspace
        self._interface = robot.settings.command_interface
        self.confined = False
        """Whether the workspace held back the last command."""
        # What a monitor has seen of the robot:
        self.waits = False
        """A joint is late, so set-points stay as they are."""
        self.unseen = [0.0] * len(robot.names)
        """How far the joints may be beyond their readings."""
        self.sag = np.zeros(len(robot.names))
        """How far the joints stay behind their set-points at rest."""
        self.pace = 1.0
        """The share of a trajectory's speed at which it runs."""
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
        tick = self.robot.tick
        elapsed = tick if self._time is None else observation.time - self._time
        seconds, self._time = _clip(elapsed, 0, tick) / SECOND, observation.time
        is_position = self._interface == "position"
        last = self._last or (observation.position if is_position else [0.0] * len(wanted))
        self.confined = False
        command = self._limited(last if self.waits else wanted, last, observation, seconds)
        if self.workspace and self._leaves(command, last, observation):
            self.confined, wanted = True, self._held_back(command, last, observation)
            command = self._limited(wanted, last, observation, seconds)
        self._last = command
        return command

    def trajectory(self, times: Vector, positions: Vector, observation: Observation) -> Trajectory:
        """Return a trajectory through the positions that ends at rest, slowed down if need be.

        It ends early where it would leave the workspace.
        """
        self.confined, trajectory = False, self._curved(times, positions, observation)
        while self.workspace and (late := self._exit(trajectory, observation)) is not None:
            self.confined = True
            if not (count := min(np.searchsorted(trajectory.times, late), len(times) - 1)):
                here = np.where(self.robot.fingers, positions[0], observation.position)
                return self._curved(times[:1], here[None], observation)
            times, positions = times[:count], positions[:count]
            trajectory = self._curved(times, positions, observation)
        return trajectory

    def _limited(
        self,
        wanted: Sequence[float],
        last: Sequence[float],
        observation: Observation,
        seconds: float,
    ) -> list[float]:
        is_position = self._interface == "position"
        ranges = self._travel if is_position else self._ranges(observation)
        command, self.lagging = [], self.waits
        for x, before, (low, high), rate in zip(wanted, last, ranges, self._rates, strict=True):
            goal = _clip(x, low, high) if x == x else before * is_position  # NaN means: stop.
            step = rate * seconds
            self.lagging |= abs(goal - before) > step
            command.append(_clip(goal, before - step, before + step))
        if is_position and not self._last:  # The robot may be found just past a limit.
            command = [_clip(x, *limits) for x, limits in zip(command, ranges, strict=True)]
        return command

    def _held_back(
        self, command: list[float], last: Sequence[float], seen: Observation
    ) -> Sequence[float]:
        """A velocity fades out, as all or nothing would chatter. `_ranges` brakes an effort."""
        if self._interface != "velocity":
            return last if self._interface == "position" else command
        share = 0.0
        for step in 0.5 ** np.arange(1, 6):
            share += step * (not self._leaves([(share + step) * x for x in command], last, seen))
        return [float(share) * x for x in command]

    def _leaves(self, command: list[float], last: Sequence[float], seen: Observation) -> bool:
        """Whether a command leads further out of the workspace than the robot is."""
        assert self.workspace
        here, there = last, command
        if self._interface != "position":
            rates = command if self._interface == "velocity" else seen.velocity
            here = [at + way for at, way in zip(seen.position, self.unseen, strict=True)]
            there = [at + rate * self._horizon for at, rate in zip(here, rates, strict=True)]
        depth = self.workspace.depth(there)
        return depth > 0 and depth > self.workspace.depth(here)

    def _exit(self, trajectory: Trajectory, seen: Observation) -> float | None:
        """Return the time at which a trajectory first leads further out of the workspace."""
        assert self.workspace
        whole = trajectory.starting_from(np.array([seen.position, seen.velocity]))
        times, points = Setpoints(whole).sampled()
        depths = np.array(list(map(self.workspace.depth, points)))
        further = depths > np.minimum.accumulate(depths) + 1e-3 * bool(depths[0])
        return float(times[further.argmax()]) if further.any() else None

    def _curved(self, times: Vector, positions: Vector, observation: Observation) -> Trajectory:
        """Its velocities keep the controller's cubics from overshooting any point."""
        robot, speeds = self.robot, self.robot.max_velocity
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
        ranges, brakes = [], self.confined and self._interface == "effort"
        for at, rate, unseen, (low, high), speed, effort in zip(
            observation.position,
            observation.velocity,
            self.unseen,
            self._travel,
            self._speeds,
            self._efforts,
            strict=True,
        ):
            top, beyond = 0 if brakes else speed, _clip(at + unseen, low, high)
            down = _clip((low - min(at, beyond)) / self._horizon, -top, top)
            up = _clip((high - max(at, beyond)) / self._horizon, -top, top)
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
