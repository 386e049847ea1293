"""A wheeled robot that fetches parcels and delivers them, from cell to cell of a map."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from hrl_control.core.contract import Observation, Situation, Vector
from hrl_control.core.errors import UserError, about, unknown
from hrl_control.planners.planner import Facts
from hrl_control.scenes.floor_plan import STEPS, Cell, FloorPlan, neighbours
from hrl_control.tasks.orders import NONE, Orders
from hrl_control.tasks.rules import CourierSettings
from hrl_control.tasks.settings import Config
from hrl_control.tasks.task import Task

SUBGOALS = [*STEPS, "load", "unload"]
LOAD, UNLOAD = len(STEPS), len(STEPS) + 1


class Courier(Task):
    """The robot reports its row and column. The planner's state goes on with `Orders.state`."""

    settings: CourierSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        robot, scene, settings = self.robot, config.scene, self.settings
        if config.subgoals.grid or config.subgoals.moves or config.subgoals.skill != "controller":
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
        self.targets, self.team = [()] * len(SUBGOALS), settings.team
        self._names, self._rooms = list(plan.stations), plan.rooms()
        self._depot = self._names.index(depot) if depot else NONE
        self._stations = {cell: number for number, cell in enumerate(plan.stations.values())}
        self._places = {cell: number for number, cell in enumerate(plan.cells)}

    @property
    def skill(self) -> str:
        return "driver"

    @property
    def state_names(self) -> list[str]:
        return ["row", "column"]

    @property
    def subgoal_names(self) -> list[str]:
        return SUBGOALS

    @cached_property
    def variables(self) -> list[str]:
        return ["place", "parcel", "destination"]

    @cached_property
    def domains(self) -> Mapping[str, Sequence[Any]]:
        stations = self._names
        return {
            "place": list(map(_place, self.plan.cells)),
            "room": sorted(set(self._rooms.values())),
            "station": [*stations, "none"],
            "parcel": [*stations, "aboard"],
            **dict.fromkeys(("destination", "target", "orders"), stations),
        }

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

    def coarse(self, state: Vector) -> Vector:
        return np.array([self._places[_cell(state)], state[2], state[3]])

    def facts(self, state: Vector) -> Facts:
        cell, names = _cell(state), self._names
        parcel, destination, bits = map(int, state[2:5].tolist())
        return {
            "place": _place(cell),
            "room": self._rooms[cell],
            "station": names[self._stations[cell]] if cell in self._stations else "none",
            "parcel": "aboard" if parcel == NONE else names[parcel],
            "destination": names[destination],
            "target": names[destination if parcel == NONE else parcel],
            "orders": tuple(name for i, name in enumerate(names) if bits >> i & 1),
        }

    def available(self, state: Vector) -> np.ndarray:
        cell, (parcel, destination, _, load) = _cell(state), state[2:].tolist()
        unload = parcel == NONE and self._stations.get(cell) == destination
        return np.array([*map(self.plan.is_free, neighbours(cell)), load, unload], bool)

    def new_orders(self, random: np.random.Generator) -> Orders:
        couriers = len(self.team) or 1
        return Orders(len(self._names), self._depot, self.settings.orders, couriers, random)

    def book(self, orders: Orders, courier: int, subgoal: int, state: Sequence[float]) -> None:
        """Note a sub-goal that a courier has ended, in the row and column of `state`."""
        if subgoal in (LOAD, UNLOAD):
            handle = orders.load if subgoal == LOAD else orders.unload
            handle(courier, self._stations.get(_cell(state), NONE))

    def situation(self, orders: Orders, courier: int, state: Sequence[float]) -> Situation:
        parcels, station = self.settings.parcels, self._stations.get(_cell(state), NONE)
        progress = orders.progress(courier) / parcels
        whole = np.array([*state[:2], *orders.state(courier, station)], float)
        return Situation(whole, min(progress, 1), sum(orders.delivered) >= parcels, failed=False)


def _cell(state: Sequence[float] | Vector) -> Cell:
    return int(state[0]), int(state[1])


def _place(cell: Cell) -> str:
    return f"r{cell[0] + 1}c{cell[1] + 1}"
