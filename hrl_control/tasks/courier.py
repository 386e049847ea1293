"""A wheeled robot that fetches parcels and delivers them, from cell to cell of a map."""

import numpy as np

from hrl_control.core.contract import Observation, Situation
from hrl_control.core.errors import UserError, about, unknown
from hrl_control.scenes.floor_plan import FloorPlan
from hrl_control.tasks.rules import CourierSettings
from hrl_control.tasks.settings import Config
from hrl_control.tasks.task import Task


class Courier(Task):
    """The robot reports its row and column. Its sub-goal space keeps the orders."""

    space = "cells"
    settings: CourierSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        robot, scene, settings = self.robot, config.scene, self.settings
        if config.subgoals.grid or config.subgoals.moves or config.skill != "controller":
            raise UserError("a courier has its own sub-goals and skill, so no grid and no moves")
        if robot.circular != [True] * 2 or config.robot.command_interface != "velocity":
            raise UserError(
                "a courier needs robot.joints to be its left and its right wheel, as continuous "
                "joints, and robot.command_interface: velocity"
            )
        if robot.fixed_base or scene.object:
            raise UserError("a courier needs robot.fixed_base: false, and takes no scene.object")
        with about("scene.map"):
            self.plan = plan = FloorPlan(scene.map, scene.cell_size)
        if (depot := settings.depot.upper()) not in ("", *plan.stations):
            raise unknown("station in task.depot,", settings.depot, plan.stations)
        if (
            not len(settings.team)
            <= settings.orders
            < (sources := len(plan.stations) - bool(depot))
        ):
            raise UserError(
                f"task.orders must be at least the team's size, and below the {sources} stations "
                "that have parcels"
            )
        if max(2 * config.subgoals.tolerance, settings.wheel_separation) >= scene.cell_size:
            raise UserError(
                "scene.cell_size must be above task.wheel_separation and twice subgoals.tolerance"
            )
        if len(set(settings.team)) < len(settings.team):
            raise UserError(f"task.team must name each namespace once, not {settings.team}")
        self.team = settings.team

    @property
    def state_names(self) -> list[str]:
        return ["row", "column"]

    def judge(self, observation: Observation) -> Situation:
        assert observation.object
        cell = self.plan.cell_at(observation.object)
        if not self.plan.is_free(cell):
            x, y, *_ = observation.object
            raise UserError(
                f"the robot's pose, x = {x:.2f} and y = {y:.2f}, is not on the floor of scene.map; "
                "the middle of the map's first cell is the origin, and its rows go down in y"
            )
        return Situation(np.array(cell, float), 0.0, at_goal=False, failed=False)
