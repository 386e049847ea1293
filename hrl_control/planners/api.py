"""The planners' public names."""

from hrl_control.planners.catalogue import build_planner
from hrl_control.planners.declarations import Hierarchy, Machine, Option, State, Subtask
from hrl_control.planners.planner import Planner, Step
from hrl_control.planners.settings import PlannerSettings
from hrl_control.planners.tabular.models import Model, value_iteration

__all__ = [
    "Hierarchy",
    "Machine",
    "Model",
    "Option",
    "Planner",
    "PlannerSettings",
    "State",
    "Step",
    "Subtask",
    "build_planner",
    "value_iteration",
]
