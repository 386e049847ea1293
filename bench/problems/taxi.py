"""Dietterich's Taxi (2000), Gymnasium's, and several taxis on the same grid."""

import itertools

import gymnasium
import numpy as np

from bench.problems.domain import STEPS, WON, Domain, moved, slips
from hrl_control import Hierarchy, Step, Subtask
from hrl_control.subgoals.orders import NONE, Orders
from hrl_control.tasks.files import read_task

STANDS = {"R": (0, 0), "G": (0, 4), "Y": (4, 0), "B": (4, 3)}
NAMES = {cell: name for name, cell in STANDS.items()}
WALLS = {(row, 1.5) for row in (0, 1)} | {(row, at) for row in (3, 4) for at in (0.5, 2.5)}
GRID = list(itertools.product(range(5), repeat=2))
SUBGOALS = (*STEPS, "load", "unload")


def drive(place, direction):
    end = moved(place, direction)
    return end if end in GRID and (end[0], (place[1] + end[1]) / 2) not in WALLS else place


def describe(place, parcel, destination):
    station = NAMES.get(place, "none")
    return {
        "place": place,
        "station": station,
        "parcel": parcel,
        "destination": destination,
        "can_load": station == parcel,
        "can_unload": parcel == "aboard" and station == destination,
    }


def task_graph(unload=("can_unload",), **put):
    """The paper's graph and abstractions."""
    subtasks = {
        "root": Subtask(
            children=["get", "put"], sees=["parcel", "destination"], sees_after={"put": []}
        ),
        "get": Subtask(
            children=["go(parcel)", "load"],
            until={"parcel": "aboard"},
            sees=["parcel"],
            sees_after={"load": ["place", "parcel"]},
        ),
        "put": Subtask(
            children=["go(destination)", "unload"],
            when={"parcel": "aboard"},
            sees=["destination"],
            sees_after={"unload": ["place", "destination"]},
            **put,
        ),
        "go": Subtask(
            parameter={"goal": "destination"},
            children=list(STEPS),
            until={"station": "goal"},
            sees=["place"],
        ),
    }
    leaves = {name: [] for name in STEPS} | {"load": ["can_load"], "unload": list(unload)}
    return Hierarchy(subtasks=subtasks, leaves=leaves)


class Taxi(Domain):
    """A fickle passenger may choose another destination once the taxi has left the source."""

    subgoal_names, variables = SUBGOALS, ("destination", "parcel", "place")
    starts = tuple(itertools.product(GRID, STANDS, STANDS, [False]))
    hierarchy = task_graph()

    def __init__(self, sure=1.0, fickle=0.0):
        self._sure, self._fickle = sure, fickle
        super().__init__()

    def describe(self, cell):
        return describe(*cell[:3])

    def outcomes(self, cell, name):
        (place, parcel, destination, boarding), facts = cell, self.describe(cell)
        if name == "load" and facts["can_load"]:
            return [(1, (place, "aboard", destination, self._fickle > 0), -1)]
        if name not in STEPS:
            return [(1, WON, 19) if name == "unload" and facts["can_unload"] else (1, cell, -10)]
        found = []
        for direction, chance in slips(name, self._sure):
            end = drive(place, direction)
            change = self._fickle * (boarding and end != place)
            for stand in STANDS:
                if share := chance * (1 - change if stand == destination else change / 3):
                    found.append((share, (end, parcel, stand, boarding and end == place), -1))
        return found


class GymnasiumTaxi:
    """It lets a passenger out at a wrong stand, so `put` needs its pseudo-reward."""

    subgoal_names, variables = ("south", "north", "east", "west", "load", "unload"), Taxi.variables
    domains = dict.fromkeys(("place", "station", "can_load", "can_unload"), ())
    domains |= {
        "parcel": [*STANDS, "aboard"],
        "destination": [*STANDS],
        "station": [*STANDS, "none"],
    }
    hierarchy = task_graph(("can_unload", "station"), pseudo_reward=10)

    def __init__(self):
        self.env = gymnasium.make("Taxi-v4")

    def facts(self, state):
        row, column, parcel, destination = self.env.unwrapped.decode(int(state[0]))
        return describe((row, column), self.domains["parcel"][parcel], [*STANDS][destination])

    def available(self, state):
        return np.ones(6, bool)

    def first(self, random):
        return np.array([self.env.reset(seed=int(random.integers(2**31)))[0]])

    def take(self, state, subgoal, random, last=False):
        after, reward, won, cut, _ = self.env.step(subgoal)
        return Step(state, subgoal, reward, 1.0, np.array([after]), won, won, won or cut or last)


class Taxis:
    """Two calls are always open. The task graph is that of the task `couriers`."""

    subgoal_names, variables = SUBGOALS, Taxi.variables
    domains = GymnasiumTaxi.domains | {"orders": [*STANDS]}
    config = read_task("couriers")
    hierarchy = config.hierarchy

    def __init__(self, depot):
        self._depot = depot

    def facts(self, state):
        (place, parcel, destination, bits, _), names = state.tolist(), self.domains["parcel"]
        orders = tuple(name for i, name in enumerate(STANDS) if bits >> i & 1)
        return describe(GRID[place], names[parcel], names[destination]) | {"orders": orders}

    def available(self, state):
        return np.array([True] * 4 + [state[-1], self.facts(state)["can_unload"]], bool)

    def shift(self, planners, random, steps, explore=True):
        """Return how many passengers the taxis deliver."""
        orders, taxis = Orders(4, self._depot, 2, len(planners), random), range(len(planners))
        places = [GRID[random.integers(25)] for _ in taxis]
        stands = {cell: number for number, cell in enumerate(NAMES)}

        def look(i):
            return np.array([GRID.index(places[i]), *orders.state(i, stands.get(places[i], NONE))])

        for planner in planners:
            planner.others = ""
            planner.begin_trial(random, explore)
        for step in range(1, steps + 1):
            states, before = list(map(look, taxis)), list(map(orders.progress, taxis))
            chosen = [planners[i].choose(states[i]) for i in taxis]
            intents = [planner.intent for planner in planners]
            for i in taxis:
                if (name := SUBGOALS[chosen[i]]) in STEPS:
                    places[i] = drive(places[i], name)
                else:
                    getattr(orders, name)(i, stands[places[i]])
            for i, planner in enumerate(planners):
                planner.others = " ".join(intents[:i] + intents[i + 1 :])
                taken = states[i], chosen[i], orders.progress(i) - before[i], 1.0, look(i)
                planner.learn(Step(*taken, terminal=False, last=step == steps))
        return sum(orders.delivered)
