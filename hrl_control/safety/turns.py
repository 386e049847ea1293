"""Counting the turns of continuous joints, which some drivers report within ±π."""

import math

from hrl_control.core.contract import Observation
from hrl_control.robots.robot import Robot


class Turns:
    def __init__(self, robot: Robot) -> None:
        self._counts = {joint: 0 for joint, circular in enumerate(robot.circular) if circular}
        self._beyond: set[int] = set()  # the joints that have been reported outside ±π
        self._reported: Observation | None = None

    def __call__(self, observation: Observation) -> Observation:
        """Return it with positions that do not jump."""
        if not self._counts:
            return observation
        before, self._reported = self._reported or observation, observation
        position = list(observation.position)
        for joint, at in enumerate(observation.position):
            if joint in self._counts:
                self._counts[joint] += round((before.position[joint] - at) / math.tau)
                position[joint] += math.tau * self._counts[joint]
                if abs(at) > math.pi + 1e-3:
                    self._beyond.add(joint)
        return observation._replace(position=position)

    def take_over(self, command: list[float]) -> None:
        """Count as the sender of a position command in force does."""
        for joint in self._counts if self._reported else ():
            assert self._reported
            self._counts[joint] = round(
                (command[joint] - self._reported.position[joint]) / math.tau
            )

    def correct(self, joint: int, direction: float, unproven: bool) -> bool:
        """Hear that a joint runs away, and return whether its servo must count another way.

        A servo that uses the wrapped reading runs on once that has jumped. One that counts turns
        runs back from the first command, if it had made some before.
        """
        if joint not in self._counts or joint in self._beyond:
            return False
        if not (unproven or self._counts[joint] * direction > 0):
            return False
        self._counts[joint] -= int(math.copysign(1, direction))
        return True
