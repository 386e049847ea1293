"""Where a scene's parts are in the simulated world, whose floor is at z = 0."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hrl_control.scenes.floor_plan import FloorPlan
from hrl_control.scenes.settings import SceneSettings

WALL_HEIGHT = 0.2  # m


class Block(NamedTuple):
    centre: Sequence[float]
    half: list[float]  # of its sides


class Layout:
    def __init__(self, scene: SceneSettings, lift: float) -> None:
        """The scene's frame is `lift` above the floor."""
        self.object, self.lift = scene.object, np.array([0, 0, lift])
        self.plan = FloorPlan(scene.map, scene.cell_size) if scene.map else None
        self.walls = [
            Block((*middle, WALL_HEIGHT / 2), np.divide([*sides, WALL_HEIGHT], 2).tolist())
            for middle, sides in (self.plan.walls() if self.plan else ())
        ]
        self.boxes = {
            name: Block((box.centre + self.lift).tolist(), np.divide(box.size, 2).tolist())
            for name, box in scene.boxes.items()
        }

    def object_centre(self, random: np.random.Generator | None = None) -> Sequence[float]:
        """Return it near one of the object's places or, without `random`, on the first."""
        thing = self.object
        assert thing
        x, y, z = thing.places[0]
        if random:
            x, y, z = (
                random.choice(thing.places) + np.r_[random.uniform(-1, 1, 2) * thing.spread, 0]
            )
        return x, y, z + self.lift[2] + thing.height / 2
