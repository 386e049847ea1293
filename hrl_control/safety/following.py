"""Whether the joints do what they are asked: one that stands still, and one that goes astray.

A joint's demand is what should make it move: its error under position commands and trajectories,
the velocity command, or the effort beyond its load. A soft joint sags, so a demand is no fault in
itself. One that grows while the joint stands still is, and so is one that the joint flees from.
"""

import numpy as np

from hrl_control.core.contract import Vector
from hrl_control.robots.robot import Robot
from hrl_control.safety.course import GENTLE
from hrl_control.safety.response import Response

SAG, GENTLE_SAG = 0.25, 1.0  # by which a standing demand may change for each radian of travel
SLIDING = 0.5  # the share of its dead band that is left to a joint that was on the move
SMOOTHING = 0.1  # s, of the speeds


class Following:
    def __init__(self, robot: Robot, interface: str) -> None:
        self._robot, self._interface = robot, interface
        self.response = Response.of(robot, interface)
        self.standing = np.zeros(len(robot.names))
        """The demand with which each joint last came to rest."""
        self.restart(robot.start, robot.start)

    def restart(self, position: Vector, posture: Vector) -> None:
        """Forget all doubts, and take `standing` to be that of this posture."""
        count = len(position)
        self.still, self._owed, self.speed = np.zeros((3, count))
        """The seconds since each joint last moved, and of those the ones with a demand."""
        self._anchor, self._onset = position, np.abs(self.standing)
        self._rested, self._gentle = np.zeros(count, bool), np.ones(count, bool)
        self._rest_posture = np.tile(posture, (count, 1))
        self.fled, self._fleeing, self._first, self._top, self._travel = np.zeros((5, count))

    def observe(
        self, position: Vector, demand: Vector, posture: Vector, seconds: float, doubt: Vector
    ) -> None:
        """The load depends on the `posture`. `doubt` is the error that the demand may have."""
        response, size, levers = self.response, np.abs(demand), self._robot.levers
        step = position - self._anchor
        step *= (moved := np.abs(step) > response.resolution)
        self._anchor, self.still = self._anchor + step, self.still + seconds
        self._gentle = np.where(moved, self.still > GENTLE, self._gentle)
        self._onset = np.where(moved, size, self._onset)
        self.still *= ~moved

        travel = np.abs((posture - self._rest_posture) / levers).max(axis=1) * levers
        sag = travel * np.where(self._gentle, GENTLE_SAG, SAG) * (self._interface != "effort")
        allowed = np.minimum(self._onset, np.abs(self.standing) + sag + doubt)
        allowed += response.dead_band * np.where(self._gentle, 1, SLIDING)
        asked = (size > allowed) & ~self._robot.fingers  # Fingers stall on what they hold.
        self._owed = np.maximum(self._owed + np.where(asked, seconds, -seconds), 0) * ~moved
        self._rested &= ~moved
        self.standing = np.where(
            self._rested & (size < np.abs(self.standing)), demand, self.standing
        )
        if (resting := (self.still > response.patience) & ~(self._rested | self.doubted)).any():
            self.standing = np.where(resting, demand, self.standing)
            self._rest_posture[resting] = posture
            self._rested, self._gentle = self._rested | resting, self._gentle | resting

        self.speed += (np.abs(step) - self.speed * seconds) / (SMOOTHING + seconds)
        away = step * demand <= 0
        fleeing = ((self.fled != 0) | moved) & away & (self.still < response.patience)
        self._first = np.where(self.fled == 0, size, self._first)
        self._growth = size - self._first
        self.fled, self._fleeing = fleeing * (self.fled + step), fleeing * (self._fleeing + seconds)
        self._top = fleeing * np.maximum(self._top, self.speed)
        self._travel = fleeing * (self._travel + np.abs(step / levers).max())

    def arrive(self, demand: Vector) -> None:
        """Hear that the joints already had this demand when they came to rest."""
        self._onset = np.maximum(self._onset, np.abs(demand))

    @property
    def doubted(self) -> np.ndarray:
        return self._owed > 0

    @property
    def late(self) -> bool:
        """Whether a joint should have moved by now."""
        return self._stalled(self.response.time) is not None

    @property
    def stalled(self) -> int | None:
        return self._stalled(self.response.patience)

    @property
    def astray(self) -> int | None:
        """An overshoot slows down, and a joint sags by less than the others move."""
        if self._interface == "effort" or self._fleeing.max() < self.response.patience:
            return None
        robot, distance = self._robot, np.abs(self.fled)
        found = (
            (self._fleeing >= self.response.patience)
            & (distance > 2 * self.response.play)
            & (distance > self._travel * robot.levers / 2)
            & (self.speed > 0.9 * self._top)
            & ((self._growth > distance / 2) | (self._interface == "velocity"))
            & ~robot.fingers
        )
        return int(found.argmax()) if robot.bolted and found.any() else None

    def _stalled(self, seconds: float) -> int | None:
        """The floor may hold back any joint of a free robot, so there all must stand still."""
        joint = int(self._owed.argmax())
        alone = not self._robot.bolted and self.still.min() < seconds
        return None if self._owed[joint] < seconds or alone else joint
