"""Hierarchical reinforcement learning of multi-step robot movements."""

# ruff: noqa: F403

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hrl_control.controllers.controller import Controller as Controller
    from hrl_control.core.contract import Situation as Situation
    from hrl_control.core.settings import setting as setting
    from hrl_control.planners.api import *
    from hrl_control.primitives.api import *
    from hrl_control.reports.tables import read_tables as read_tables
    from hrl_control.runs.policy import Policy as Policy
    from hrl_control.tasks.posture import PostureTask as PostureTask
    from hrl_control.tasks.sequence import Sequence as Sequence

_HOMES = {
    **dict.fromkeys(("Hierarchy", "Machine", "Option", "State", "Subtask"), "planners.api"),
    **dict.fromkeys(("Model", "Planner", "PlannerSettings", "Step"), "planners.api"),
    **dict.fromkeys(("build_planner", "value_iteration"), "planners.api"),
    "Policy": "runs.policy",
    "Controller": "controllers.controller",
    "setting": "core.settings",
    "read_tables": "reports.tables",
    "Situation": "core.contract",
    "PostureTask": "tasks.posture",
    "Sequence": "tasks.sequence",
}


def __getattr__(name: str) -> Any:
    """Import a name on first use, so that `hrl --help` does not wait for Numba."""
    if name[0].isupper() or name in ("chain", "load", "save", *_HOMES):
        return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'primitives.api')}"), name)
    raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
