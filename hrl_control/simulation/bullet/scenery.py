"""The simulated boxes and walls around a robot, and the object that it handles."""

from collections.abc import Mapping, Sequence
from math import pi

import numpy as np

from hrl_control.scenes.floor_plan import FloorPlan
from hrl_control.scenes.settings import SceneSettings
from hrl_control.simulation.bullet.library import pybullet

WOOD, RED = (0.78, 0.64, 0.44, 1), (0.85, 0.2, 0.18, 1)
WALL_HEIGHT = 0.2  # m


class Scenery:
    def __init__(self, client: int, scene: SceneSettings, robot: int, lift: float) -> None:
        """The scene's frame is `lift` above the floor."""
        self._lift = np.array([0, 0, lift])
        self._client, self._settings, self._robot = client, scene.object, robot
        self.plan = FloorPlan(scene.map, scene.cell_size) if scene.map else None
        if self.plan:
            for middle, sides in self.plan.walls():
                size = {"halfExtents": np.divide([*sides, WALL_HEIGHT], 2).tolist()}
                self._add(pybullet.GEOM_BOX, size, size, 0, (*middle, WALL_HEIGHT / 2), WOOD)
            self._place_robot(0, 0)
        self.top = max((box.centre[2] + box.size[2] / 2 for box in scene.boxes.values()), default=0)
        self.top += lift
        self.boxes = {}
        for name, box in scene.boxes.items():
            size = {"halfExtents": np.divide(box.size, 2).tolist()}
            self.boxes[name] = self._add(
                pybullet.GEOM_BOX, size, size, 0, box.centre + self._lift, WOOD
            )
        if thing := scene.object:
            solid = {"radius": thing.radius, "height": thing.height}
            seen = {"radius": thing.radius, "length": thing.height}
            centre = self._centre(thing.places[0])
            self.body = self._add(pybullet.GEOM_CYLINDER, solid, seen, thing.mass, centre, RED)

    def restart(self, random: np.random.Generator) -> None:
        """Stand the object near one of its places, or the robot on any cell of the map."""
        if self.plan:
            self._place_robot(int(random.integers(len(self.plan.cells))), random.uniform(-pi, pi))
        if thing := self._settings:
            place = random.choice(thing.places) + np.r_[random.uniform(-1, 1, 2) * thing.spread, 0]
            pybullet.resetBasePositionAndOrientation(
                self.body, self._centre(place), (0, 0, 0, 1), self._client
            )

    def object_pose(self) -> Sequence[float] | None:
        """Return the pose of the middle of the object's base, or the robot's on the map."""
        if self.plan:
            position, orientation = pybullet.getBasePositionAndOrientation(
                self._robot, self._client
            )
            return position + orientation
        if not self._settings:
            return None
        pose = pybullet.getBasePositionAndOrientation(self.body, self._client)
        down = (0, 0, -self._settings.height / 2), (0, 0, 0, 1)
        position, orientation = pybullet.multiplyTransforms(*pose, *down)
        return *(position - self._lift).tolist(), *orientation

    def _place_robot(self, cell: int, heading: float) -> None:
        assert self.plan
        height = pybullet.getBasePositionAndOrientation(self._robot, self._client)[0][2]
        place = *self.plan.centre(self.plan.cells[cell]), height
        turn = pybullet.getQuaternionFromEuler((0, 0, heading))
        pybullet.resetBasePositionAndOrientation(self._robot, place, turn, self._client)

    def _centre(self, base: Sequence[float]) -> Sequence[float]:
        assert self._settings
        return base[0], base[1], base[2] + self._lift[2] + self._settings.height / 2

    def _add(
        self,
        shape: int,
        solid: Mapping[str, object],
        seen: Mapping[str, object],
        mass: float,
        centre: Sequence[float],
        colour: Sequence[float],
    ) -> int:
        client = {"physicsClientId": self._client}
        body = pybullet.createMultiBody(
            mass,
            pybullet.createCollisionShape(shape, **solid, **client),
            pybullet.createVisualShape(shape, rgbaColor=colour, **seen, **client),
            centre,
            useMaximalCoordinates=self.plan is not None,  # Then a wall costs a step no time.
            **client,
        )
        # A soft pad resists turning, and rocking dies down. Both are lever arms, in m.
        soft = {"spinningFriction": 0.02, "rollingFriction": 0.002} if mass else {}
        pybullet.changeDynamics(body, -1, lateralFriction=1, **soft, **client)
        return body
