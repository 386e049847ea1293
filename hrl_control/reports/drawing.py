"""The recorded robot as lines on a page."""

from itertools import combinations, product
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from scipy.spatial.transform import Rotation

from hrl_control.core.contract import Vector
from hrl_control.core.errors import UserError
from hrl_control.reports.recording import Recording
from hrl_control.robots.figure import Figure
from hrl_control.robots.robot import Robot
from hrl_control.robots.settings import RobotSettings
from hrl_control.robots.urdf import Urdf
from hrl_control.scenes.floor_plan import FloorPlan
from hrl_control.scenes.settings import SceneSettings

FROM_THE_SIDE = np.array([[1, 0], [0, 0], [0, 1]])
FROM_STRAIGHT_ABOVE = np.array([[1, 0], [0, 1], [0, 0]])
FROM_ABOVE = np.array([[0.94, 0.14], [-0.34, 0.4], [0, 0.91]])


class Drawing:
    """Only the bag's own description is read: no file that it names, and no macro in it."""

    def __init__(self, recording: Recording) -> None:
        if not recording.description:
            raise UserError("the bag has no robot_description")
        try:
            urdf = Urdf(Path("robot_description"), ElementTree.fromstring(recording.description))
        except ElementTree.ParseError as error:
            raise UserError(f"robot_description is not XML: {error}") from None
        config, driven = recording.config, {joint.name for joint in urdf.driven if joint.effort}
        names = [joint for joint in recording.joints if joint in driven]
        settings = config.robot if config else RobotSettings(urdf="", joints=names)
        robot = Robot(settings, urdf)
        if missing := set(robot.names) - set(recording.joints):
            raise UserError(f"the bag has no states of {', '.join(sorted(missing))}")
        self._columns = [recording.joints.index(name) for name in robot.names]
        self._figure, self._scene = Figure(robot), config.scene if config else SceneSettings()
        self.free, self._has_hand = bool(settings.imu_link), bool(settings.hand_link)
        self._boxes = [(box.centre, box.size) for box in self._scene.boxes.values()]
        self.lines = self._figure.lines.tolist()
        self.size = len(self._figure.points([robot.start])[0])
        self._view = FROM_THE_SIDE if self.free else FROM_ABOVE
        if self._scene.map:
            walls = FloorPlan(self._scene.map, self._scene.cell_size).walls()
            self._boxes += [([*centre, 0], [*size, 0]) for centre, size in walls]
            self.free, self._view = False, FROM_STRAIGHT_ABOVE

    def series(self, position: Vector, turn: Vector, place: Vector) -> dict[str, Vector]:
        """Return the page's x and y of each point, and the hand's place, for each sample."""
        points, series = self._figure.points(position[:, self._columns]), {}
        if self._has_hand:
            series = {
                f"hand/{axis}": points[:, self._figure.hand, i] for i, axis in enumerate("xyz")
            }
        if self.free or self._scene.map:
            known = np.linalg.norm(turn, axis=1, keepdims=True) > 0.5
            points @= Rotation.from_quat(np.where(known, turn, [0, 0, 0, 1])).inv().as_matrix()
        if self._scene.map:
            points += place[:, None]
        elif self.free:  # No sensor says where it is, so it is drawn in the middle, on the floor.
            points[..., :2] -= points[..., :2].mean(axis=1, keepdims=True)
            points[..., 2] -= points[..., 2].min(axis=1, keepdims=True)
        if thing := self._scene.object:
            points = np.hstack([points, place[:, None] + [[0, 0, 0], [0, 0, thing.height]]])
        flat = (points @ self._view).T
        return series | {
            f"{a}/{i}": x for a, xs in zip("xy", flat, strict=True) for i, x in enumerate(xs)
        }

    def scenery(self) -> list[list[float]]:
        """Return the edges of the scene's boxes, each as x, y, x, y."""
        corners = list(product((-0.5, 0.5), repeat=3))
        edges = np.array(
            [p for p in combinations(corners, 2) if np.abs(np.subtract(*p)).sum() == 1]
        )
        return [
            edge.ravel().round(4).tolist()
            for centre, size in self._boxes
            for edge in (centre + edges * size) @ self._view
        ]
