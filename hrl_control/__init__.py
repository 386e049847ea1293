"""Hierarchical reinforcement learning of multi-step robot movements."""

# ruff: noqa: F403

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hrl_control.core.contract import Ending as Ending
    from hrl_control.core.contract import Situation as Situation
    from hrl_control.core.settings import setting as setting
    from hrl_control.planners.api import *
    from hrl_control.primitives.api import *
    from hrl_control.reports.tables import read_tables as read_tables
    from hrl_control.runs.policy import Policy as Policy
    from hrl_control.simulation.simulator import Simulator as Simulator
    from hrl_control.skills.posture import PostureSkill as PostureSkill
    from hrl_control.skills.skill import Result as Result
    from hrl_control.skills.skill import Skill as Skill
    from hrl_control.subgoals.space import SubGoalSpace as SubGoalSpace
    from hrl_control.tasks.posture import PostureTask as PostureTask
    from hrl_control.tasks.sequence import Sequence as Sequence
    from hrl_control.tasks.task import Task as Task

_HOMES = {
    **dict.fromkeys(("Hierarchy", "Machine", "Option", "State", "Subtask"), "planners.api"),
    **dict.fromkeys(("Model", "Planner", "PlannerSettings", "Step"), "planners.api"),
    **dict.fromkeys(("build_planner", "value_iteration"), "planners.api"),
    "Policy": "runs.policy",
    **dict.fromkeys(("Result", "Skill"), "skills.skill"),
    "PostureSkill": "skills.posture",
    "SubGoalSpace": "subgoals.space",
    "Task": "tasks.task",
    "Simulator": "simulation.simulator",
    "Ending": "core.contract",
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
