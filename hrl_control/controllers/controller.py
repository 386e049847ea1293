"""What pursues a posture, tick by tick. By itself it is a servo that learns nothing."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from hrl_control.controllers.settings import ControllerSettings
from hrl_control.core.contract import Learner, Observation, Situation, SubGoal
from hrl_control.robots.robot import Robot


class Controller(Learner):
    Settings: ClassVar[type[ControllerSettings]] = ControllerSettings
    settings: ControllerSettings

    def __init__(
        self, robot: Robot, posture: Mapping[str, bool], settings: ControllerSettings
    ) -> None:
        """A state is a posture followed by its rates. `posture` tells of each angle if it wraps."""
        self.robot, self.settings = robot, settings
        self.restore({})

    def begin(self, subgoal: SubGoal, situation: Situation) -> None:
        """Take up a sub-goal. The ways to the start posture are sub-goals too, with index -1."""

    def act(self, target: Sequence[float], observation: Observation) -> Sequence[float]:
        """Return the command that pulls the joints to `target`, before any limit."""
        interface, settings = self.robot.settings.command_interface, self.settings
        if interface == "position":
            return target  # The stiff loop runs on the robot, where no delay can shake it.
        damping = settings.damping if interface == "effort" else 0.0
        joints = zip(target, observation.position, observation.velocity, strict=True)
        return [settings.stiffness * (goal - at) - damping * rate for goal, at, rate in joints]

    def observe(self, situation: Situation, distance: float, reached: bool, seconds: float) -> None:
        """Learn from the tick just past, which ended `distance` from the sub-goal."""

    def rest(self, success: bool = False) -> None:
        """End the sub-goal. Until the next, `act` holds the last target."""
