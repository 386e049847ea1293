"""The four rooms and the mass task of Sutton, Precup and Singh (1999)."""

from functools import partial

import numpy as np
from scipy import ndimage

from bench.problems.domain import STEPS, WON, Domain, moved
from hrl_control import Hierarchy, Option, Step, value_iteration

DOORS = [(3, 6), (6, 2), (7, 9), (10, 6)]
FREE = np.pad(np.ones((11, 11), bool), 1)
FREE[:, 6] = FREE[6, :6] = FREE[7, 7:] = False
ROOMS = ndimage.label(FREE)[0]
FREE[tuple(np.transpose(DOORS))] = True
CELLS = [(row, column) for row, column in np.argwhere(FREE).tolist()]
GAMMA = 0.9


class FourRooms(Domain):
    """Acting in the goal pays 1 and ends the trial."""

    variables = ("place",)

    def __init__(self, goal=(7, 9), starts=((1, 1),), cells=CELLS):
        self.goal, self.starts, self._cells = goal, starts, cells
        super().__init__()

    def outcomes(self, cell, name):
        if cell == self.goal:
            return [(1, WON, 1)]
        if cell not in self._cells:
            return [(1, cell, 0)]
        ends = [(2 / 3 if each == name else 1 / 9, moved(cell, each)) for each in STEPS]
        return [(chance, end if FREE[end] else cell, 0) for chance, end in ends]

    def describe(self, cell):
        return {"place": cell}

    def option_models(self):
        model, found = self.model(GAMMA), []
        for room, policy in hallway_options().values():
            choices = np.array([list(STEPS).index(policy.get(c, "north")) for c in self.cells])
            inside = [np.array([cell in each for cell in self.cells]) for each in (room, policy)]
            found.append(model.option(choices, 1.0 - inside[0], inside[1]))
        return found


def hallway_options():
    """Return each option's room, and its move from each cell of that and from the other door."""
    options = {}
    for number in range(1, 5):
        room = [cell for cell in CELLS if ROOMS[cell] == number]
        doors = [door for door in DOORS if any(moved(door, each) in room for each in STEPS)]
        for door, other in (doors, doors[::-1]):
            inside = FourRooms(door, room, room)
            best = value_iteration(inside.model(GAMMA)).argmax(axis=0)
            policy = {cell: list(STEPS)[best[inside.numbers[cell]]] for cell in room}
            policy[other] = next(each for each in STEPS if moved(other, each) in room)
            options[f"room_{number}_to_{door[0]}_{door[1]}"] = room, policy
    return options


def hallways(with_moves=True):
    """Each option ends outside its room, and can start in the other door too."""
    options = {
        name: Option(
            policy=lambda facts, policy=policy: policy.get(facts["place"]),
            ends=lambda facts, room=room: facts["place"] not in room,
        )
        for name, (room, policy) in hallway_options().items()
    }
    root = Option(children=[*options, *(STEPS if with_moves else ())])
    return Hierarchy(options=options | {"root": root})


class Mass:
    """A mass must come to rest at 2. A sub-goal is one step of the controller for 1 or for 2."""

    subgoal_names, variables = ("pull_to_1", "pull_to_2"), ("x", "v")
    domains = dict.fromkeys(variables, ())

    def __init__(self):
        def option(target, **more):
            return Option(children=[f"pull_to_{target}"], until=partial(_rests, target), **more)

        options = {"to_1": option(1), "to_2": option(2, when=lambda facts: facts["x"] > 0.5)}
        self.hierarchy = Hierarchy(options=options | {"root": Option(children=list(options))})

    def facts(self, state):
        return dict(zip(self.variables, state.tolist(), strict=True))

    def available(self, state):
        return np.ones(2, bool)

    def first(self, random):
        return np.zeros(2)

    def take(self, state, subgoal, random, last=False):
        x, v = state
        v += 0.01 * (subgoal + 1 - x) - 0.175 * v
        won = _rests(2, self.facts(after := np.array([x + v, v])))
        return Step(state, subgoal, -1.0, 1.0, after, won, won, won or last)


def _rests(target, facts):
    return abs(facts["x"] - target) < 1e-4 and abs(facts["v"]) < 1e-4
