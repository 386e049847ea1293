"""The sub-goal space that `subgoals.space` or the task names."""

from hrl_control.core.registry import Registry
from hrl_control.subgoals.space import SubGoalSpace
from hrl_control.tasks.task import Task

SPACES = Registry[SubGoalSpace](
    "space",
    SubGoalSpace,
    {
        "grid": "subgoals.grid:Grid",
        "moves": "subgoals.moves:Moves",
        "mixed": "subgoals.moves:Mixed",
        "cells": "subgoals.cells:Cells",
    },
)


def build_space(task: Task, member: int = 0) -> SubGoalSpace:
    return SPACES[task.config.subgoals.space or task.space](task, member)
