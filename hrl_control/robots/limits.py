"""The one gate that every joint command passes."""

from collections.abc import Sequence

from hrl_control.contract import SECOND, Observation
from hrl_control.robots.robot import Robot


class Limiter:
    """Keeps commands within the URDF's position, speed and effort limits."""

    def __init__(self, robot: Robot) -> None:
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


def _clip(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value
