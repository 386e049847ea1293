"""The planner that `planner.type` names."""

from importlib.util import find_spec

from hrl_control.core.errors import UserError, about
from hrl_control.core.registry import Registry
from hrl_control.planners.declarations import Hierarchy
from hrl_control.planners.planner import Planner, Problem
from hrl_control.planners.settings import BUILT_IN, PlannerSettings

PLANNERS = Registry[Planner]("planner", Planner, BUILT_IN)


def build_planner(
    problem: Problem, settings: PlannerSettings, hierarchy: Hierarchy | None = None
) -> Planner:
    kind = PLANNERS[settings.type]
    return kind(problem, planner_settings(kind, settings), hierarchy)


def planner_settings(kind: type[Planner], settings: PlannerSettings) -> PlannerSettings:
    with about("planner"):
        return settings.read_as(kind.Settings)


def check_planner(problem: Problem, settings: PlannerSettings, hierarchy: Hierarchy) -> None:
    """Refuse what would keep the planner from being built. Most are too slow to build for that."""
    source = BUILT_IN.get(settings.type, "")
    if not source or source.startswith("planners.hierarchy"):
        build_planner(problem, settings, hierarchy)
    if source.startswith("planners.neural") and not find_spec("torch"):
        raise UserError(f"the planner {settings.type} needs PyTorch: pip install torch")
