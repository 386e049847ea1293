"""The planner that each `planner.type` names. Its module is imported only if it is used."""

from importlib import import_module
from importlib.util import find_spec

from hrl_control.core.errors import UserError
from hrl_control.core.resources import plug_in
from hrl_control.planners.declarations import Hierarchy
from hrl_control.planners.planner import Planner, Problem
from hrl_control.planners.q_lambda.planner import QLambda
from hrl_control.planners.settings import PlannerSettings

DECLARED = {
    "options": "hierarchy.options.Options",
    "ham": "hierarchy.ham.Ham",
    "maxq": "hierarchy.maxq.MaxQ",
    "feudal": "hierarchy.feudal.Feudal",
}
TABULAR = DECLARED | {
    "q_learning": "tabular.planner.QLearning",
    "hexq": "discovery.hexq.HexQ",
    "bottleneck": "discovery.bottleneck.Bottleneck",
}
NEURAL = ("fun", "lstm")


def build_planner(
    problem: Problem, settings: PlannerSettings, hierarchy: Hierarchy | None = None
) -> Planner:
    if settings.type in NEURAL:
        return import_module(f"{__package__}.neural.planner").Neural(problem, settings)
    if settings.type not in TABULAR:
        return QLambda(problem, settings)
    module, name = TABULAR[settings.type].rsplit(".", 1)
    hierarchy = hierarchy or Hierarchy()
    if (source := hierarchy.source) and not isinstance(hierarchy := plug_in(source), Hierarchy):
        raise UserError(f"hierarchy.source must name a Hierarchy, and {source} is none")
    return getattr(import_module(f"{__package__}.{module}"), name)(problem, settings, hierarchy)


def check_planner(problem: Problem, settings: PlannerSettings, hierarchy: Hierarchy) -> None:
    """Refuse what would keep the planner from being built."""
    if settings.type in DECLARED:
        build_planner(problem, settings, hierarchy)
    if settings.type in NEURAL and not find_spec("torch"):
        raise UserError(f"the planner {settings.type} needs PyTorch: pip install torch")
