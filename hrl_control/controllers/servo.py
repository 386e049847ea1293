"""The fixed part of the controller."""

from collections.abc import Sequence

from hrl_control.controllers.settings import ControllerSettings
from hrl_control.core.contract import Interface, Observation


def servo(
    interface: Interface,
    target: Sequence[float],
    observation: Observation,
    settings: ControllerSettings,
) -> Sequence[float]:
    """Return the command that pulls the joints to `target`, before any limit."""
    if interface == "position":
        return target  # The stiff loop runs on the robot, where no delay can shake it.
    damping = settings.damping if interface == "effort" else 0.0
    return [
        settings.stiffness * (goal - at) - damping * rate
        for goal, at, rate in zip(target, observation.position, observation.velocity, strict=True)
    ]
