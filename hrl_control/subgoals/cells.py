"""A courier's sub-goals: a step to the next cell, loading and unloading."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from hrl_control.core.contract import Ending, Outcome, Vector
from hrl_control.core.seeding import Stream, generator
from hrl_control.planners.planner import Facts
from hrl_control.scenes.floor_plan import STEPS, Cell, neighbours
from hrl_control.subgoals.orders import NONE, Orders
from hrl_control.subgoals.space import Report, SubGoalSpace
from hrl_control.tasks.courier import Courier

SUBGOALS = [*STEPS, "load", "unload"]
LOAD, UNLOAD = len(STEPS), len(STEPS) + 1


class Cells(SubGoalSpace):
    """The robot reports its row and column, and the state goes on with `Orders.state`.

    Each member of a team keeps the same orders.
    """

    serves = Courier
    task: Courier

    def __init__(self, task: Courier, member: int = 0) -> None:
        super().__init__(task, member)
        self.plan = plan = task.plan
        self._names, self._rooms = list(plan.stations), plan.rooms()
        depot = task.settings.depot.upper()
        self._depot = self._names.index(depot) if depot else NONE
        self._stations = {cell: number for number, cell in enumerate(plan.stations.values())}
        self._places = {cell: number for number, cell in enumerate(plan.cells)}

    def postures(self) -> list[tuple[float, ...]]:
        return [()] * len(SUBGOALS)

    def skill_of(self, index: int) -> str:
        return "driver" if self.settings.skill == "controller" else self.settings.skill

    def amend(self, outcome: Outcome, reports: Sequence[Report]) -> Outcome:
        """Book a step of the whole team, in its order. A trial ends for all as it does for any."""
        settings, endings = self.task.settings, {each.ending for each in reports}
        if Ending.ABORTED in endings:
            return replace(outcome, ending=Ending.ABORTED)
        if (first := reports[0]).subgoal < 0:
            random = generator(first.seed, Stream.ORDERS, first.trial)
            self._orders = Orders(
                len(self._names), self._depot, settings.orders, len(reports), random
            )
        orders = self._orders
        for member, report in enumerate(reports):
            if report.subgoal in (LOAD, UNLOAD):
                handle = orders.load if report.subgoal == LOAD else orders.unload
                handle(member, self._stations.get(_cell(report.state), NONE))
        station = self._stations.get(_cell(outcome.state), NONE)
        ending = Ending.FAILURE if Ending.FAILURE in endings else Ending.DONE
        return replace(
            outcome,
            ending=Ending.SUCCESS if sum(orders.delivered) >= settings.parcels else ending,
            progress=min(orders.progress(self.member) / settings.parcels, 1),
            state=tuple(map(float, (*outcome.state[:2], *orders.state(self.member, station)))),
        )

    @cached_property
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


def _cell(state: Sequence[float] | Vector) -> Cell:
    return int(state[0]), int(state[1])


def _place(cell: Cell) -> str:
    return f"r{cell[0] + 1}c{cell[1] + 1}"
