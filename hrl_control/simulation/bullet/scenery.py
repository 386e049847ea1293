"""The simulated boxes and walls around a robot, and the object that it handles."""

from collections.abc import Mapping, Sequence

from hrl_control.scenes.layout import Block, Layout
from hrl_control.simulation.bullet.library import pybullet

WOOD, RED = (0.78, 0.64, 0.44, 1), (0.85, 0.2, 0.18, 1)


class Scenery:
    def __init__(self, client: int, layout: Layout) -> None:
        self._client, self._layout = client, layout
        for wall in layout.walls:
            self._add_block(wall)
        self.boxes = {name: self._add_block(box) for name, box in layout.boxes.items()}
        if thing := layout.object:
            solid = {"radius": thing.radius, "height": thing.height}
            seen = {"radius": thing.radius, "length": thing.height}
            centre = layout.object_centre()
            self.body = self._add(pybullet.GEOM_CYLINDER, solid, seen, thing.mass, centre, RED)

    def _add_block(self, block: Block) -> int:
        size = {"halfExtents": block.half}
        return self._add(pybullet.GEOM_BOX, size, size, 0, block.centre, WOOD)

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
            useMaximalCoordinates=bool(self._layout.plan),  # Then a wall costs a step no time.
            **client,
        )
        # A soft pad resists turning, and rocking dies down. Both are lever arms, in m.
        soft = {"spinningFriction": 0.02, "rollingFriction": 0.002} if mass else {}
        pybullet.changeDynamics(body, -1, lateralFriction=1, **soft, **client)
        return body
