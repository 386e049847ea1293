"""The postures of `subgoals.grid`."""

import itertools
import math

import numpy as np

from hrl_control.core.errors import UserError, unknown
from hrl_control.robots.robot import Robot

MAX_SUBGOALS = 4096


def grid_targets(robot: Robot, grid: dict[str, int | list[float]]) -> list[tuple[float, ...]]:
    for name in grid.keys() - set(robot.names):
        raise unknown("joint in subgoals.grid", name, robot.names)
    counts = {name: axis if isinstance(axis, int) else len(axis) for name, axis in grid.items()}
    for name in robot.names:
        if counts.get(name, 0) < 1:
            raise UserError(f"subgoals.grid needs at least one target for '{name}'")
    if (size := math.prod(counts.values())) > MAX_SUBGOALS:
        raise UserError(
            f"subgoals.grid makes {size} sub-goals; use fewer targets, to at most {MAX_SUBGOALS}"
        )
    return list(itertools.product(*(_axis(robot, name, grid[name]) for name in robot.names)))


def _axis(robot: Robot, name: str, axis: int | list[float]) -> list[float]:
    joint = robot.joint(name)
    if isinstance(axis, list):
        for position in axis:
            robot.check_position(name, position, "subgoals.grid")
        return axis
    if robot.circular[robot.names.index(name)]:
        return list(map(float, np.linspace(0, math.tau, axis, endpoint=False)))
    if joint.upper - joint.lower == math.inf:
        raise UserError(f"'{name}' has only one limit, so list its targets in subgoals.grid")
    return list(map(float, np.linspace(joint.lower, joint.upper, axis)))
