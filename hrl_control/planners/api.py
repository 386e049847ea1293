"""The planners' public names."""

from hrl_control.planners.catalogue import build_planner
from hrl_control.planners.declarations import Hierarchy, Machine, Option, State, Subtask
from hrl_control.planners.models import Model, value_iteration
from hrl_control.planners.planner import Step
from hrl_control.planners.settings import PlannerSettings

__all__ = [
    "Hierarchy",
    "Machine",
    "Model",
    "Option",
    "PlannerSettings",
    "State",
    "Step",
    "Subtask",
    "build_planner",
    "value_iteration",
]
