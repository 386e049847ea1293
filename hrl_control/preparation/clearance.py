"""Proving that a robot touches nothing anywhere in a box of joint positions.

Within a cell of the box, two parts come no nearer than they are at its middle, less the sum over
the joints between them of half the cell's width times the joint's lever. A cell that this does not
clear is halved, the worst first.
"""

import heapq
import itertools
from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np

from hrl_control.core.contract import Vector
from hrl_control.robots.elements import Joint
from hrl_control.robots.robot import Robot
from hrl_control.scenes.layout import Layout
from hrl_control.scenes.settings import SceneSettings
from hrl_control.simulation.bullet.body import Body
from hrl_control.simulation.bullet.contacts import FLOOR, Contacts, Pair
from hrl_control.simulation.bullet.library import pybullet, silenced
from hrl_control.simulation.bullet.scenery import Scenery

SLACK = 0.003  # m. A proof holds to within this, or parts that just touch would take for ever.
CORNERS = np.array(list(np.ndindex(2, 2, 2)))


class Box(NamedTuple):
    """The least and the greatest position of each driven joint."""

    low: Vector
    high: Vector

    @classmethod
    def around(cls, *postures: Vector) -> Self:
        return cls(np.min(postures, axis=0), np.max(postures, axis=0))


class Finding(NamedTuple):
    """The nearest that a pair was seen. It is `certain` if that is too near."""

    pair: Pair
    distance: float
    posture: Vector
    certain: bool


class Clearance:
    def __init__(self, robot: Robot, scene: SceneSettings, floor: bool) -> None:
        with silenced():
            self._client = client = pybullet.connect(pybullet.DIRECT)
        pybullet.setPhysicsEngineParameter(enableFileCaching=0, physicsClientId=client)
        self.robot, self.body = robot, Body(client, robot, 0.001, collides=False)
        around = Scenery(client, Layout(scene, robot.scene_height)).boxes
        if floor:
            plane = pybullet.createCollisionShape(pybullet.GEOM_PLANE, physicsClientId=client)
            around[FLOOR] = pybullet.createMultiBody(0, plane, physicsClientId=client)
        self.contacts = Contacts(self.body, around)
        self.queries = 0
        """How many distances have been worked out."""

        def posture(positions: Vector) -> Vector:
            given = dict(zip(robot.names, positions, strict=True))
            return np.array([robot.position_of(name, given) for name in robot.urdf.movable])

        # The URDF's movable joints follow the driven ones linearly.
        self._offsets = posture(np.zeros(len(robot.names)))
        self._factors = np.array([posture(row) for row in np.eye(len(robot.names))]) - self._offsets
        self._columns = {name: column for column, name in enumerate(robot.urdf.movable)}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pybullet.disconnect(self._client)

    def place(self, posture: Vector) -> None:
        self.body.place((posture @ self._factors + self._offsets).tolist())

    def distances(self, posture: Vector) -> dict[Pair, float]:
        self.place(posture)
        self.queries += len(self.contacts.pairs)
        return {pair: self.contacts.distance(pair, 0.05) for pair in self.contacts.pairs}

    def lowest(self, link: str) -> float:
        """Return the height of a solid link's lowest point, or a little less."""
        return float(self._corners(link)[:, 2].min())

    def moves(self, pair: Pair, joint: int) -> bool:
        """Whether a driven joint changes the distance of a pair."""
        between = itertools.chain(*self._between(pair))
        return any(self._factors[joint, self._columns[each.name]] for each in between)

    def search(
        self, box: Box, wanted: dict[Pair, float], budget: int, first: bool = False
    ) -> list[Finding]:
        """Return the pairs that come nearer than `wanted`, or that `budget` cells do not clear.

        With `first`, return only one.
        """
        middle, half = (box.low + box.high) / 2, (box.high - box.low) / 2
        self.place(middle)
        reach = half @ np.abs(self._factors)
        corners = {link: self._corners(link) for link in self.contacts.solid}
        axes = {name: self._axis(joint) for name, joint in self.robot.urdf.movable.items()}
        findings = []
        for pair, least in wanted.items():
            levers = np.zeros(len(reach))
            for link, joints in zip(pair, self._between(pair), strict=True):
                if pair.other == FLOOR:
                    joints[:] = _tilting(joints, axes)
                travel = 0.0  # by which the joints beyond may lengthen a lever
                for joint in joints:
                    (point, axis), column = axes[joint.name], self._columns[joint.name]
                    arm = np.linalg.norm(np.cross(corners[link] - point, axis), axis=1).max()
                    slides = joint.type == "prismatic"
                    levers[column] = 1 if slides else arm + travel
                    travel += reach[column] if slides else min(reach[column], 2) * arm
            cell = middle, half
            if finding := self._descend(pair, cell, np.abs(self._factors) @ levers, least, budget):
                findings.append(finding)
                if first:
                    break
        return findings

    def _descend(
        self, pair: Pair, box: tuple[Vector, Vector], levers: Vector, least: float, budget: int
    ) -> Finding | None:
        cells: list[tuple[float, int, Vector, Vector]] = []
        nearest, new = Finding(pair, np.inf, box[0], False), [box]
        for _ in range(budget // 2 + 1):
            for middle, half in new:
                self.queries += 1
                self.place(middle)
                sweep = float(levers @ half)
                distance = self.contacts.distance(pair, max(sweep + least, 0) + SLACK)
                if distance < nearest.distance:
                    nearest = Finding(pair, distance, middle, distance < least)
                if distance - sweep < least - SLACK:
                    heapq.heappush(cells, (distance - sweep / 4, self.queries, middle, half))
            if nearest.certain or not cells:
                return nearest if nearest.certain else None
            *_, middle, half = heapq.heappop(cells)
            step = half / 2 * (np.arange(len(half)) == np.argmax(levers * half))
            new = [(middle - step, half - step), (middle + step, half - step)]
        return nearest

    def _between(self, pair: Pair) -> list[list[Joint]]:
        """Return for each of the two the movable joints that carry only it, the nearest first."""
        urdf = self.robot.urdf
        one, other = ([j.name for j in urdf.above(link) if j.name in urdf.movable] for link in pair)
        return [
            [urdf.movable[name] for name in own if name not in shared]
            for own, shared in ((one, other), (other, one))
        ]

    def _corners(self, link: str) -> Vector:
        bounds = np.array(pybullet.getAABB(self.body.number, self.body.links[link], self._client))
        return bounds[CORNERS, np.arange(3)]

    def _axis(self, joint: Joint) -> tuple[Vector, Vector]:
        """Return a point on it and its direction, in the world."""
        index = self.body.links[joint.child]
        point, turn = pybullet.getLinkState(self.body.number, index, 0, 1, self._client)[4:]
        matrix = np.reshape(pybullet.getMatrixFromQuaternion(turn), (3, 3))
        return np.array(point), matrix @ joint.axis


def _tilting(joints: list[Joint], axes: dict[str, tuple[Vector, Vector]]) -> Iterable[Joint]:
    """Leave out those at the base that change no height: upright hinges and level slides."""

    def level(joint: Joint) -> bool:
        return bool(abs(abs(axes[joint.name][1][2]) - (joint.type != "prismatic")) < 1e-8)

    return list(itertools.dropwhile(level, joints[::-1]))[::-1]
