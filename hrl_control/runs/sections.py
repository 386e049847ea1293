"""A node's section of the task file, with the keys that a user's class adds to it."""

from hrl_control.controllers.catalogue import controller_settings
from hrl_control.core.errors import about
from hrl_control.core.settings import Settings
from hrl_control.planners.catalogue import PLANNERS
from hrl_control.tasks.settings import Config


def section_of(config: Config, node: str) -> Settings:
    """It runs the user's code, if there is any. A node without a section has no keys."""
    if node == "controller":
        return controller_settings(config.subgoals.skill, config.controller)
    if node == "planner" and config.planner.type not in PLANNERS.built_in:
        with about(node):
            return config.planner.read_as(PLANNERS[config.planner.type].Settings)
    return getattr(config, node, Settings())
