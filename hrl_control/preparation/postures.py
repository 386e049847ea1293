"""Finding a start and a small reach from it, with room to spare in every posture between."""

import itertools
import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from hrl_control.core.contract import Vector
from hrl_control.core.errors import UserError
from hrl_control.preparation.clearance import Box, Clearance
from hrl_control.robots.robot import LEVER, Robot
from hrl_control.scenes.settings import SceneSettings
from hrl_control.simulation.bullet.contacts import FLOOR, Pair

ROOM = 0.01  # m between two parts, unless they are nearer at the start
LEAST_ROOM = 0.0005  # m, at the start
STEP = {"turning": 0.5, "sliding": 0.1}  # rad and m
WINDOW = 0.044  # rad, the least half width of a goal: five times the noise of --perturb
AUTHORITIES = 0.01, 0.002, 0.0005  # rad; the first for which there is room
CELLS = 800  # for one pair in one box
STARTS = 300
QUERIES = 18_000  # after which the search ends; twice as many while it has found no reach
COMPARED = 20  # starts, of which those with the fewest links near the floor come first
SUNK = 0.005  # m


class Reach(NamedTuple):
    start: Vector
    step: Vector  # from the start to the goal; 0 for a joint that holds still
    window: Vector  # half the width of the goal
    authority: float  # the most that learning adds to a command


def mount_height(robot: Robot) -> float:
    """Return how high the root must be, if the robot is not made to stand on z = 0."""
    with Clearance(robot, SceneSettings(), floor=True) as clearance:
        clearance.place(next(_starts(robot)))
        lowest = {link: clearance.lowest(link) for link in clearance.contacts.solid}
        if not robot.fixed_base:
            return max(-min(lowest.values(), default=0), 0)
        floor = {
            link: Pair(link, FLOOR) for link in lowest if robot.urdf.bodies[link] != robot.urdf.root
        }
        sunk = {
            p
            for p in floor.values()
            if robot.is_carried(p.link) and clearance.contacts.distance(p, 0) < -SUNK
        }
        # No posture lifts these out. A coarse shape at an arm's shoulder may be one, so a robot
        # hangs below its root only if other links are in the floor too, or there are no others.
        stuck = sunk - set(clearance.contacts.pairs)
    hangs = stuck and (sunk != stuck or len(stuck) == len(floor))
    return max(-min(lowest.values()), 0) + 10 * ROOM if hangs else 0.0


def find_reach(robot: Robot) -> Reach:
    """Take the first start from which every joint can move, or else the best that was tried."""
    sliding = np.array([robot.joint(name).type == "prismatic" for name in robot.names])
    least = WINDOW * np.where(sliding, LEVER, 1)
    longest = np.where(sliding, STEP["sliding"], STEP["turning"])
    authorities = [each * (LEVER if sliding.any() else 1) for each in AUTHORITIES]
    possible = (robot.upper - robot.lower) / 4 >= 2 * least
    best, most, blocked = None, 0, ""
    with Clearance(robot, SceneSettings(), floor=True) as clearance:
        starts = list(_starts(robot))
        starts[:COMPARED] = sorted(starts[:COMPARED], key=partial(_near_the_floor, clearance))
        for start, scale in itertools.product(starts, (1, 0.5)):
            budget = QUERIES if best else 2 * QUERIES
            if clearance.queries > budget or (best and most >= possible.sum()):
                break
            distances = clearance.distances(start)
            if min(distances.values(), default=ROOM) < LEAST_ROOM:
                blocked = blocked or f"{min(distances, key=distances.__getitem__)} meet"
                continue
            wanted = {pair: min(gap / 3, ROOM) for pair, gap in distances.items()}
            if not (authority := _authority(clearance, start, authorities, wanted)):
                continue
            step, stuck = np.zeros(len(start)), 0
            sizes = 2 * least, scale * longest
            for joint, step[joint] in _steps(clearance, start, sizes, authority, wanted):
                stuck += possible[joint] and not step[joint]
                if stuck and (scale == 1 or possible.sum() - stuck <= most):
                    break  # Shorter steps, or the best so far, do better.
            if (count := int(np.count_nonzero(step))) > most:
                best = Reach(start, step, np.maximum(0.15 * np.abs(step), least), authority)
                most = count
    if not best:
        cause = f"at first, {blocked}" if blocked else "no joint has the range for one"
        raise UserError(
            f"no reach was found for {robot.urdf.path}: {cause}; check its limits and collision "
            "shapes, or write the task by hand"
        )
    return best


def _near_the_floor(clearance: Clearance, start: Vector) -> int:
    distances = clearance.distances(start).items()
    return sum(pair.other == FLOOR and gap < 4 * ROOM for pair, gap in distances)


def _starts(robot: Robot) -> Iterator[Vector]:
    """Yield the URDF's zero, then that with no joint at a limit, then postures ever further off."""
    lower = np.where(
        np.isfinite(robot.lower), robot.lower, np.minimum(robot.upper, math.pi) - math.tau
    )
    upper = np.where(np.isfinite(robot.upper), robot.upper, lower + math.tau)
    middle, half = (lower + upper) / 2, (upper - lower) / 2
    yield (zero := np.where((lower <= 0) & (upper >= 0), 0, middle).round(6))
    yield (inside := np.where(np.abs(zero - middle) < 0.9 * half, zero, middle).round(6))
    random = np.random.default_rng(0)
    for spread in np.linspace(0.1, 1, STARTS):
        drawn = inside + spread * np.minimum(half, math.pi) * random.uniform(-1, 1, len(half))
        yield np.clip(drawn, middle - 0.8 * half, middle + 0.8 * half).round(4)


def _authority(
    clearance: Clearance, start: Vector, choices: list[float], wanted: dict[Pair, float]
) -> float:
    """Return the first choice that leaves half of the room around the start, or else 0."""
    here = Box(start, start)
    return next((each for each in choices if _is_free(clearance, here, 2 * each, wanted)), 0.0)


def _steps(
    clearance: Clearance,
    start: Vector,
    sizes: tuple[Vector, Vector],
    margin: float,
    wanted: dict[Pair, float],
) -> Iterator[tuple[int, float]]:
    """Widen a box joint by joint, each the way that has more range if that is free."""
    robot, step, (least, longest) = clearance.robot, np.zeros(len(start)), sizes
    for joint in range(len(start)):
        ranges = robot.upper[joint] - start[joint], robot.lower[joint] - start[joint]
        ways = [np.clip(each / 2, -longest[joint], longest[joint]) for each in ranges]
        ways.sort(key=lambda way: -abs(ranges[int(way < 0)]))
        moved = {p: gap for p, gap in wanted.items() if clearance.moves(p, joint)}
        for step[joint] in (round(way * share, 6) for share in (1, 0.5) for way in ways):
            box = Box.around(start, start + step)
            if abs(step[joint]) >= least[joint] and _is_free(clearance, box, margin, moved):
                break
        else:
            step[joint] = 0
        yield joint, step[joint]


def _is_free(clearance: Clearance, box: Box, margin: float, wanted: dict[Pair, float]) -> bool:
    robot = clearance.robot
    wider = np.clip([box.low - margin, box.high + margin], robot.lower, robot.upper)
    return not clearance.search(Box(*wider), wanted, CELLS, first=True)
