"""Bringing a robot to a stop, from whatever command is in force."""

from collections.abc import Sequence

import numpy as np

from hrl_control.contract import SECOND, Observation, Vector
from hrl_control.robots.robot import Robot
from hrl_control.robots.trajectory import Command, Setpoints, Trajectory
from hrl_control.safety.gate import Gate

HOLD_IN = 0.1  # s to the one point of a trajectory that holds
LEARNING_RATE = 1.5  # 1/s, at which the holding effort takes over from the spring
STILL = 0.02  # rad/s or m/s
SETTLED = 0.3  # s of stillness
LEARNED = 1.5  # s of holding, after which the load is known well enough


def is_still(observation: Observation | None) -> bool:
    return observation is not None and max(map(abs, observation.velocity)) < STILL


class Brake:
    """Holds the robot, so that a raised arm does not drop.

    A position set-point stays as it is, a speed becomes 0, and a trajectory is replaced by one
    point. Efforts need a servo, which learns the effort that bears the load.
    """

    def __init__(
        self,
        robot: Robot,
        last: Sequence[float] | Trajectory,
        age: float,
        gains: tuple[float, float],
        held: float = 0.0,
    ) -> None:
        """`last` was sent `age` seconds ago, after `held` seconds of another node's stop.

        `gains` are a stiffness and a damping.
        """
        self._robot, self._gains, self._gate = robot, gains, Gate(robot)
        self._place: Vector | None = None
        self._hold: Trajectory | None = None
        self._still, self._held = 0.0, held
        self._follows = isinstance(last, Trajectory)
        self._last = Setpoints(last)(age) if isinstance(last, Trajectory) else np.array(last)
        self._gate.take_over(self._last.tolist())
        self._servo = robot.settings.command_interface == "effort" and not self._follows

    @property
    def settled(self) -> bool:
        """Whether the command for no observation would hold the robot."""
        return not self._servo or self._still >= SETTLED

    def __call__(self, observation: Observation | None) -> Command:
        """Return the command for a tick. Without an observation: that to leave in force."""
        if self._follows:
            self._hold = self._hold or self._trajectory(observation)
            return self._hold
        if self._servo and observation:
            return self._effort(observation)
        keep = self._robot.settings.command_interface == "position" or (
            self._servo and (self.settled or self._held >= LEARNED)
        )
        return self._last.tolist() if keep else [0.0] * len(self._last)

    def _trajectory(self, observation: Observation | None) -> Trajectory:
        """Hold where the joints are or else should be. The fingers go on gripping."""
        seen = observation or Observation(0, self._last.tolist(), [0.0] * len(self._last))
        place = np.where(self._robot.fingers, self._last, seen.position)
        return self._gate.trajectory(np.array([HOLD_IN]), place[None], seen)

    def _effort(self, observation: Observation) -> list[float]:
        (stiffness, damping), seconds = self._gains, self._robot.tick / SECOND
        position, velocity = np.array(observation.position), np.array(observation.velocity)
        self._place = position if self._place is None else self._place
        # Clipped first, so that the damping still acts where the motors are too weak to hold.
        spring, most = self._last + stiffness * (self._place - position), self._robot.max_effort
        wanted = np.clip(spring, -most, most) - damping * velocity
        command = self._gate(wanted.tolist(), observation)
        self._last = self._last + LEARNING_RATE * seconds * (command - self._last)
        self._still = self._still + seconds if is_still(observation) else 0.0
        self._held += seconds
        return command
