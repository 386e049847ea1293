"""The controller that `subgoals.skill` names."""

from hrl_control.controllers.controller import Controller
from hrl_control.controllers.settings import ControllerSettings
from hrl_control.core.errors import about
from hrl_control.core.registry import Registry

CONTROLLERS = Registry[Controller](
    "skill",
    Controller,
    {
        "controller": "controllers.residual:ActorCriticController",
        "dmp_executor": "controllers.controller:Controller",  # Its servo serves for stops.
    },
)


def controller_settings(skill: str, settings: ControllerSettings) -> ControllerSettings:
    own = CONTROLLERS[skill].Settings
    with about("controller"):
        return settings.read_as(own)
