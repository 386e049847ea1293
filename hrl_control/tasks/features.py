"""The quantities that a task file can name, each worked out from an observation."""

import math
import re
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from hrl_control.core.contract import Observation, Vector
from hrl_control.core.errors import UserError, unknown
from hrl_control.robots.frames import Frames, matrix_of
from hrl_control.robots.robot import LEVER, Robot
from hrl_control.scenes.settings import SceneSettings

FORCE, TORQUE = 10.0, 1.0  # N and N m that count like one radian
AXES = "xyz"
ANGLES: dict[str, Callable[[Vector], float]] = {
    "tilt": lambda frame: math.acos(min(max(frame[2, 2], -1), 1)),
    "roll": lambda frame: math.atan2(frame[2, 1], frame[2, 2]),
    "pitch": lambda frame: math.asin(min(max(-frame[2, 0], -1), 1)),
    "yaw": lambda frame: math.atan2(frame[1, 0], frame[0, 0]),
}


class Feature(NamedTuple):
    of: Callable[[Observation], float]
    scale: float  # the amount that counts like one radian
    sensed: bool  # whether the joints alone do not tell it
    wraps: bool = False


class Features:
    def __init__(self, robot: Robot, scene: SceneSettings) -> None:
        self._robot, self._scene = robot, scene

    def __getitem__(self, name: str) -> Feature:
        robot, name = self._robot, name.strip()
        thing, _, part = name.rpartition(".")
        if name in robot.names:
            at = robot.names.index(name)
            return Feature(
                lambda seen: seen.position[at], robot.levers[at], False, robot.circular[at]
            )
        if match := re.fullmatch(r"distance\((.+),(.+)\)", name):
            (one, sensed), (other, also) = (self._frame(each.strip()) for each in match.groups())
            return Feature(
                lambda seen: math.dist(one(seen)[:, 3], other(seen)[:, 3]), LEVER, sensed or also
            )
        if " - " in name:
            a, b = (self[each] for each in name.rsplit(" - ", 1))
            return a._replace(of=lambda seen: a.of(seen) - b.of(seen), sensed=a.sensed or b.sensed)
        if name in ("force", "torque") or (thing in ("force", "torque") and part in [*AXES]):
            return self._wrench(thing or name, part * bool(thing))
        if name in ANGLES and not (thing := robot.settings.imu_link):
            raise UserError("it needs an IMU; set robot.imu_link, or name a link, as in LINK.tilt")
        if not thing:
            raise unknown("joint or feature", name, [*robot.names, "tilt", "force", "torque"])
        frame, sensed = self._frame(thing)
        if part in [*AXES]:
            return Feature(lambda seen: frame(seen)[AXES.index(part), 3], LEVER, sensed)
        if part not in ANGLES or thing == "com":
            raise unknown(f"part of {thing},", part, [*AXES, *(ANGLES if thing != "com" else ())])
        return Feature(lambda seen: ANGLES[part](frame(seen)), 1, sensed, part in ("roll", "yaw"))

    @cached_property
    def _frames(self) -> Frames:
        if not (self._robot.bolted or self._robot.settings.imu_link):
            raise UserError("only an IMU tells where a free robot's links are; set robot.imu_link")
        return Frames(self._robot)

    def _frame(self, thing: str) -> tuple[Callable[[Observation], Vector], bool]:
        """Return how to get its [rotation | translation], and whether that is sensed."""
        robot = self._robot
        if thing in robot.urdf.links:
            frames, number = self._frames, self._frames.numbers[thing]
            return lambda seen: frames(seen)[number], not robot.bolted
        if thing == "com":
            if not any(link.mass for link in robot.urdf.links.values()):
                raise UserError(f"{robot.urdf.path} has no masses, so no centre of mass")
            return self._frames.mass_centre, not robot.bolted
        if thing != "object":
            raise unknown("link", thing, [*robot.urdf.links, "com", "object"])
        if not (self._scene.object and robot.bolted):
            raise UserError("it needs scene.object, and a robot that is bolted down")
        return lambda seen: matrix_of(seen.object or ()), True

    def _wrench(self, kind: str, axis: str) -> Feature:
        if not self._robot.settings.wrench_link:
            raise UserError("it needs a force sensor; set robot.wrench_link")
        first, scale = (0, FORCE) if kind == "force" else (3, TORQUE)

        def read(seen: Observation) -> float:
            values = (seen.wrench or ())[first : first + 3]
            return values[AXES.index(axis)] if axis else math.hypot(*values)

        return Feature(read, scale, sensed=True)
