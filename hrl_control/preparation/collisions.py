"""Whether a task's start, its sub-goals and the ways between them are free of collisions."""

import itertools
from collections.abc import Iterator
from typing import cast

import numpy as np

from hrl_control.core.contract import Observation, Vector
from hrl_control.preparation.clearance import Box, Clearance, Finding
from hrl_control.simulation.bullet.contacts import Pair
from hrl_control.subgoals.catalogue import build_space
from hrl_control.tasks.joints import JointTask
from hrl_control.tasks.task import Task

TOUCH = -0.002  # m. PyBullet pads each hull by 1 mm, so parts that just touch are this far apart.
CELLS = 4000  # for one pair in one box
QUERIES = 20_000  # in all, after which each further search gets few cells
STEPS = 16  # of a way from the start to the grid


def collisions(task: Task) -> list[tuple[str, Finding]]:
    """Return where each pair meets, or may meet as far as the search could tell."""
    config, robot = task.config, task.robot
    with Clearance(robot, config.scene, config.simulator.floor) as clearance:
        pairs, found = clearance.contacts.pairs, dict[Pair, tuple[str, Finding]]()

        def search(box: Box, among: list[Pair]) -> list[Finding]:
            budget = CELLS if clearance.queries < QUERIES else CELLS // 40
            return clearance.search(box, dict.fromkeys(among, TOUCH), budget)

        def note(place: str, box: Box, among: list[Pair]) -> None:
            open_ = [pair for pair in among if not (pair in found and found[pair][1].certain)]
            for finding in search(box, open_):
                if finding.certain or finding.pair not in found:
                    found[finding.pair] = place, finding

        note("at the start", Box(robot.start, robot.start), pairs)
        postures = filter(None, build_space(task).targets)
        if targets := [robot.nearest(each, robot.start.tolist()) for each in postures]:
            grid = Box.around(*np.array(targets))
            doubts = [each.pair for each in search(Box.around(robot.start, *grid), pairs)]
            note("at or between the sub-goals", grid, doubts)
            for box in _approaches(task, grid):
                note("between the start and the sub-goals", box, doubts)
        if config.subgoals.moves:  # A move may be meant to touch the scene's boxes.
            fixed = [pair for pair in pairs if pair.other not in config.scene.boxes]
            for place, path in _paths(cast(JointTask, task)):
                doubts = [
                    each.pair
                    for each in clearance.search(Box.around(*path), dict.fromkeys(fixed, TOUCH), 50)
                ]
                for ends in itertools.pairwise(path) if doubts else ():
                    note(place, Box.around(*ends), doubts)
    return list(found.values())


def describe(place: str, finding: Finding, joints: list[str]) -> str:
    posture = ", ".join(f"{n} {x:.2f}" for n, x in zip(joints, finding.posture, strict=True))
    if finding.certain:
        return f"{finding.pair} meet {place}, with {posture}"
    gap = 1000 * (finding.distance - TOUCH)
    return f"{finding.pair} could not be proven apart {place}; the least gap seen was {gap:.0f} mm"


def _approaches(task: Task, grid: Box) -> Iterator[Box]:
    """Cover the straight ways to the grid, and those on which each joint goes at its own speed."""
    start, speeds = task.robot.start, task.robot.max_velocity
    if ((grid.low <= start) & (start <= grid.high)).all():
        return
    ways, shares = np.array(grid) - start, np.linspace(0, 1, STEPS + 1)[:, None, None]
    reach = shares * np.max(np.abs(ways) / speeds) * speeds
    for stages in (shares * ways, np.clip(ways, -reach, reach)):
        yield from (Box.around(*start + np.vstack(pair)) for pair in itertools.pairwise(stages))


def _paths(task: JointTask) -> Iterator[tuple[str, Vector]]:
    """Yield the joints' path of each move as taught, and of each way back to the start."""
    robot, thing = task.robot, task.config.scene.object
    pose, still = (*thing.places[0], 0, 0, 0, 1) if thing else None, 0 * robot.start
    ends = {-1: robot.start}
    for number, move in enumerate(task.moves):
        for before in move.after:
            seen = Observation(0, ends[before].tolist(), still.tolist(), None, pose)
            path = task.path(move, move.dmp, seen, np.array([ends[before], still])).position
            ends[number] = np.clip(path[-1], robot.lower, robot.upper)
            yield f"in the move '{move.name}'", np.clip(path, robot.lower, robot.upper)
        if not any(number in each.after for each in task.moves):
            seconds = task.config.dmp_executor.return_duration
            around = task.way_home(np.array([ends[number], still]), seconds)
            back = around.position if around else np.linspace(ends[number], robot.start, 4 * STEPS)
            yield f"on the way back from '{move.name}'", back
