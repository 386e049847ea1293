"""Which parts of a robot can meet one another or their surroundings, and how near they are."""

import itertools
import logging
import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from hrl_control.simulation.bullet.body import Body
from hrl_control.simulation.bullet.library import pybullet

FLOOR = "the floor"
FAR = 1.0  # m, beyond which no distance is worked out
TOUCH = 0.003  # m of overlap that still count as touching
POSTURES, APART = 30, 3  # Parts that are apart in fewer of so many postures overlap by design.

logger = logging.getLogger(__name__)


class Pair(NamedTuple):
    link: str
    other: str  # a link, or a part of the surroundings

    def __str__(self) -> str:
        return f"'{self.link}' and {self.other if self.other == FLOOR else repr(self.other)}"


class Contacts:
    """`pairs` leaves out the links of one rigid body, or of two with a joint between them.

    It also leaves out those that overlap in nearly every posture, as hulls around a joint do,
    those that touch while the task never moves them apart, as the fingers of an unused gripper do,
    and those of `robot.allowed_contacts`.
    """

    def __init__(self, body: Body, surroundings: Mapping[str, int]) -> None:
        """`surroundings` has the number of each body that stands still, by name."""
        self.body, self._surroundings, robot = body, surroundings, body.robot
        urdf, client = robot.urdf, body.client
        self.solid = [
            name
            for name, index in body.links.items()
            if pybullet.getCollisionShapeData(body.number, index, client)
        ]
        self._own = list(itertools.starmap(Pair, itertools.combinations(self.solid, 2)))
        joined = {frozenset((urdf.bodies[j.parent], urdf.bodies[j.child])) for j in urdf.joints}
        joined |= {frozenset([each]) for each in urdf.bodies.values()}
        pairs = [p for p in self._own if frozenset(map(urdf.bodies.get, p)) not in joined]
        pairs = [each for each in pairs if not self._held_together(each)]
        self._mounted = [
            Pair(a, b) for a in self.solid if robot.is_carried(a) for b in surroundings
        ]
        pairs += [each for each in self._mounted if urdf.bodies[each.link] != urdf.root]
        allowed = set(map(frozenset, robot.settings.allowed_contacts))
        self.pairs = self._not_by_design([each for each in pairs if frozenset(each) not in allowed])

    def distance(self, pair: Pair, within: float = FAR) -> float:
        """Return it in the body's present posture: below 0 for an overlap, and at most `within`."""
        body = self.body
        points = pybullet.getClosestPoints(
            body.number, *self._ends(pair, within), physicsClientId=body.client
        )
        return min((point[8] for point in points), default=within)

    def switch_off_the_rest(self, self_collision: bool) -> list[Pair]:
        """Let the engine ignore all other pairs, and links that would fly apart at the start.

        Return what it ignores.
        """
        kept = set(self.pairs)
        for pair in filter(kept.__contains__, self._own if self_collision else ()):
            if (depth := -self.distance(pair, 0)) > TOUCH:
                kept.remove(pair)
                logger.warning(
                    "%s overlap by %.0f mm at the start, so they pass through each other; change "
                    "robot.start, or list them in robot.allowed_contacts.",
                    *(pair, 1000 * depth),
                )
        ignored = [pair for pair in (*self._own, *self._mounted) if pair not in kept]
        for pair in ignored:
            other, _, link, other_link = self._ends(pair, 0)
            pybullet.setCollisionFilterPair(
                self.body.number, other, link, other_link, 0, self.body.client
            )
        return ignored

    def _ends(self, pair: Pair, within: float) -> tuple[int, float, int, int]:
        links = self.body.links
        if pair.other in self._surroundings:
            return self._surroundings[pair.other], within, links[pair.link], -1
        return self.body.number, within, links[pair.link], links[pair.other]

    def _held_together(self, pair: Pair) -> bool:
        mover = self.body.robot.mover
        return mover(pair.link) == mover(pair.other) and abs(self.distance(pair)) < TOUCH

    def _not_by_design(self, pairs: list[Pair]) -> list[Pair]:
        robot, random = self.body.robot, np.random.default_rng(0)
        apart = dict.fromkeys(pairs, 0)
        for _ in range(POSTURES):
            if not (undecided := [pair for pair in pairs if apart[pair] < APART]):
                break
            drawn = {
                joint.name: random.uniform(
                    *np.clip((joint.lower, joint.upper), -math.tau, math.tau)
                )
                for joint in robot.urdf.driven
                if joint.lower < joint.upper
            }
            self.body.place([robot.position_of(name, drawn) for name in robot.urdf.movable])
            for pair in undecided:
                apart[pair] += self.distance(pair, 0) >= 0
        self.body.place(self.body.start)
        # Parts that are apart at the start can be kept so.
        return [pair for pair in pairs if apart[pair] >= APART or self.distance(pair, 0) >= 0]
