"""Mazes like those of Parr and Russell (1997), Dayan and Hinton (1993), and a small one for FuN."""

import itertools

import numpy as np
from scipy import ndimage

from bench.problems.domain import SIDES, STEPS, WON, Domain, moved, slips
from hrl_control import Hierarchy, Machine, State

WIDTH, PITCH, JUNCTIONS = 5, 16, 6


class Maze(Domain):
    """Only the step into the goal pays."""

    variables, sure, prize = ("place",), 1.0, 1.0

    def is_free(self, cell):
        return min(cell) >= 0 and max(cell) < len(self.free) and bool(self.free[cell])

    def outcomes(self, cell, name):
        ends = [(chance, moved(cell, each)) for each, chance in slips(name, self.sure) if chance]
        return [
            (chance, WON, self.prize)
            if end in self.goals
            else (chance, end if self.is_free(end) else cell, 0)
            for chance, end in ends
        ]

    def describe(self, cell):
        return {"place": cell}


class Hallways(Maze):
    """85 by 85 cells of hallways, some of them closed, each with a barrier that has one gap."""

    sure, prize, starts = 0.8, 5.0, ((0, 0),)

    def __init__(self, seed=0):
        random, side = np.random.default_rng(seed), (JUNCTIONS - 1) * PITCH + WIDTH
        lanes = np.arange(side) % PITCH < WIDTH
        self.goals = set(itertools.product(range(side - WIDTH, side), repeat=2))
        halls = list(itertools.product(range(0, side, PITCH), range(WIDTH, side, PITCH), (0, 1)))
        while True:
            self.free = lanes[:, None] | lanes
            for rank, number in enumerate(random.permutation(len(halls))):
                across, along, turned = halls[number]
                view = (self.free.T if turned else self.free)[across : across + WIDTH]
                if rank < 7:
                    view[:, along : along + PITCH - WIDTH] = False
                else:
                    gap = random.choice([0, WIDTH - 1])
                    view[:, along + random.integers(2, 9)] = np.arange(WIDTH) == gap
            if ndimage.label(self.free)[1] == 1:
                break
        super().__init__()

    def describe(self, cell):
        sonar = {f"wall_{each}": not self.is_free(moved(cell, each)) for each in STEPS}
        stretch = tuple(2 * (each // PITCH) + (each % PITCH >= WIDTH) for each in cell)
        junction = max(each % PITCH for each in cell) < WIDTH
        return {"place": cell, "stretch": stretch, "junction": junction, **sonar}


def machines(sees):
    """The root chooses a hallway, and a hallway's machine the side on which to pass a barrier."""
    pick = State(choice=[f"go_{each}" for each in STEPS], sees=[sees])
    made = {"root": Machine(states={"pick": pick})}
    for ahead, sides in SIDES.items():
        blocked, clear = ({f"wall_{ahead}": wall} for wall in (True, False))
        states = {
            "set_off": State(action=ahead),
            "leave": State(
                action=ahead, unless={"run": {"junction": False}, "end": blocked}, next="leave"
            ),
            "run": State(
                action=ahead, unless={"end": {"junction": True}, "dodge": blocked}, next="run"
            ),
            "dodge": State(choice=[f"edge_{side}" for side in sides], sees=[sees]),
        }
        for side in sides:
            states[f"edge_{side}"] = State(action=side)
            exits = {"run": clear, "dodge": {f"wall_{side}": True}}
            states[f"feel_{side}"] = State(action=side, unless=exits, next=f"feel_{side}")
        made[f"go_{ahead}"] = Machine(states=states | {"end": State(stop=True)})
    return Hierarchy(machines=made)


class Quarters(Maze):
    """32 by 32 cells with a U-shaped barrier, around the goal. Each level quarters a cell."""

    goals = frozenset({(12, 13)})
    hierarchy = Hierarchy(levels=["by_16", "by_8", "by_4", "by_2", "place"])

    def __init__(self):
        self.free = np.ones((32, 32), bool)
        self.free[4:16, 8] = self.free[4:16, 23] = self.free[15, 8:24] = False
        self.starts = [
            c for c in map(tuple, np.argwhere(self.free).tolist()) if c not in self.goals
        ]
        super().__init__()

    def describe(self, cell):
        return {"place": cell} | {f"by_{n}": (cell[0] // n, cell[1] // n) for n in (2, 4, 8, 16)}


class SmallRooms(Maze):
    """Four rooms of 3 by 3 cells, from one corner to the other."""

    starts, goals = ((0, 0),), frozenset({(6, 6)})

    def __init__(self):
        self.free = np.ones((7, 7), bool)
        self.free[3] = self.free[:, 3] = [False, True, False, False, False, True, False]
        super().__init__()
