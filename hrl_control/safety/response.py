"""How a robot answers a command, from which all thresholds of following come."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from hrl_control.core.contract import Vector
from hrl_control.robots.robot import Robot

QUICKEST, SLOWEST = 0.1, 0.25  # s that a joint is given to begin to move
NOISE = 6.5  # standard deviations, by which two readings of a joint at rest hardly ever differ


class Response(NamedTuple):
    """It starts from the robot's limits, and widens to what the robot is seen to do."""

    play: Vector  # rad or m; an error in position that a healthy joint may be left with
    resolution: Vector  # rad or m; a smaller movement may be noise
    dead_band: Vector  # in the command's unit; a smaller change of command may move nothing
    time: float = QUICKEST  # s from a command to the first movement

    @classmethod
    def of(cls, robot: Robot, interface: str) -> Self:
        play = np.clip(0.04 * robot.max_velocity, 0.015 * robot.levers, 0.03 * robot.levers)
        bands = {"velocity": play / SLOWEST, "effort": 0.03 * robot.max_effort}
        return cls(play, play / 8, bands.get(interface, play))

    @property
    def patience(self) -> float:
        """The seconds after which a joint that has not moved is a fault."""
        return max(SLOWEST, self.time + QUICKEST)

    def with_noise(self, readings: Sequence[Vector]) -> Self:
        """The second differences of a smooth movement are nearly all noise."""
        if len(readings) < 5:
            return self
        deviation = np.median(np.abs(np.diff(readings, 2, axis=0)), axis=0) / (0.675 * np.sqrt(6))
        resolution = np.maximum(self.resolution, NOISE * deviation)
        wider = np.maximum(2 * resolution / self.play, 1)
        return type(self)(self.play * wider, resolution, self.dead_band * wider, self.time)

    def with_breakaway(self, command: Vector, seconds: float) -> Self:
        """Each joint began to move at this change of command, and the last after this time."""
        return self._replace(
            dead_band=np.maximum(self.dead_band, 1.5 * command),
            time=min(max(seconds, QUICKEST), SLOWEST),
        )
