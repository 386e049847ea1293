"""Driving a robot on two wheels to a point."""

import math
from collections.abc import Sequence

from hrl_control.controllers.settings import ControllerSettings
from hrl_control.core.contract import Learner

AIMED = 0.5  # rad; with a larger error it turns on the spot


class Driver(Learner):
    """It learns nothing. It drives forwards or backwards, whichever needs the smaller turn."""

    def __init__(self, radius: float, separation: float, settings: ControllerSettings) -> None:
        self._radius, self._separation, self.settings = radius, separation, settings

    def wheels(self, pose: Sequence[float], point: Sequence[float], most: float) -> list[float]:
        """Return the speeds of the left and the right wheel, neither of them above `most`."""
        (x, y, _, i, j, k, w), settings = pose, self.settings
        heading = math.atan2(2 * (w * k + i * j), 1 - 2 * (j * j + k * k))
        bearing = math.atan2(point[1] - y, point[0] - x) - heading
        error, distance = math.remainder(bearing, math.pi), math.dist((x, y), point)
        speed = settings.drive_gain * distance * math.cos(bearing) * max(1 - abs(error) / AIMED, 0)
        speed = min(max(speed / self._radius, -most), most)
        turn = settings.turn_gain * error * self._separation / 2 / self._radius
        share = most / max(abs(speed) + abs(turn), most)
        return [share * (speed - turn), share * (speed + turn)]
