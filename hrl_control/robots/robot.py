"""A robot as a task uses it: its driven joints, their limits and its start posture."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from hrl_control.core.contract import SECOND
from hrl_control.core.errors import UserError, unknown
from hrl_control.core.resources import locate
from hrl_control.core.settings import as_argument
from hrl_control.robots.description import read_description
from hrl_control.robots.elements import Joint
from hrl_control.robots.settings import Gains, RobotSettings
from hrl_control.robots.urdf import Urdf

LEVER = 0.1  # m in a sliding joint that count like one radian in a turning one


def read_urdf(settings: RobotSettings) -> Urdf:
    arguments = {name: as_argument(x) for name, x in settings.xacro_arguments.items()}
    path = locate(settings.urdf)
    return Urdf(path, read_description(path, arguments, strict=settings.physics_version > 1))


class Robot:
    """A URDF checked against the settings. Each array has one entry a driven joint."""

    def __init__(self, settings: RobotSettings, urdf: Urdf | None = None) -> None:
        self.settings = settings
        self.urdf = urdf or read_urdf(settings)
        self.names = settings.joints or [joint.name for joint in self.urdf.driven]
        self._joints = {name: self._narrow(name) for name in (*self.urdf.movable, *settings.limits)}
        self.fixed_base = (
            not self.urdf.free_joint if settings.fixed_base is None else settings.fixed_base
        )
        if not self.names or len(set(self.names)) < len(self.names):
            raise UserError(f"robot.joints must name movable joints once each, not {self.names}")
        joints = [self.joint(name) for name in self.names]
        for joint in joints:
            if joint.mimic:
                raise UserError(f"'{joint.name}' mimics '{joint.mimic[0]}'; drive only that one")
            if joint.locked:
                raise UserError(
                    f"'{joint.name}' is locked, as both its limits are {joint.lower:g}; leave it "
                    "out of robot.joints"
                )
            if not (joint.velocity > 0 and joint.effort > 0 and joint.lower < joint.upper):
                raise UserError(
                    f"joint '{joint.name}' in {self.urdf.path} needs a <limit> with velocity and "
                    "effort above 0, and lower below upper; or give them in robot.limits"
                )
        for name, position in settings.start.items():
            self.check_position(name, position, "robot.start")
        for name, position in settings.gripper.items():
            self.check_position(name, position, "robot.gripper")
        for link in filter(None, (settings.imu_link, settings.hand_link, settings.wrench_link)):
            self.urdf.link(link)
        mount = self.urdf.carrier.get(settings.wrench_link)
        if settings.wrench_link and not (mount and mount.type == "fixed"):
            raise UserError("robot.wrench_link must hang on a fixed joint, as a sensor's link does")

        self.held = [j.name for j in self.urdf.driven if j.effort and j.name not in self.names]
        self.fixed_frame = settings.imu_link or self.urdf.root
        """No sensor places a free robot in the world, so it is shown from its IMU."""
        self.scene_height = settings.base_height * (
            self.fixed_base and settings.physics_version > 1
        )
        """That of the scene's frame above the floor."""
        self.tick = round(SECOND / settings.rate)
        self.lower = np.array([joint.lower for joint in joints])
        self.upper = np.array([joint.upper for joint in joints])
        self.max_velocity = np.array([joint.velocity for joint in joints])
        self.max_effort = np.array([joint.effort for joint in joints])
        self.circular = [joint.lower == -joint.upper == -math.inf for joint in joints]
        self.levers = np.array([LEVER if joint.type == "prismatic" else 1.0 for joint in joints])
        self.bolted = all(self.is_carried(joint.child) for joint in joints)
        self.fingers = np.isin(self.names, list(settings.gripper))
        self.start = np.array([self.start_of(name) for name in self.names])
        gains = np.array([self._by_joint(*each) for each in settings.servo])
        if gains.any() and not gains[0].all():
            raise UserError("robot.servo.stiffness must be above 0 for every joint, or left out")
        self.servo = gains if gains.any() else None
        """A row of stiffnesses and one of dampings, if the task gives them."""

    def joint(self, name: str) -> Joint:
        """Return a joint with the limits in force."""
        return self._joints.get(name) or self.urdf.joint(name)

    def servo_damping(self, step: float) -> dict[str, float]:
        """Return how strongly each servo answers a velocity within one physics step."""
        if self.servo is None:
            return {}
        return dict(zip(self.names, ([step, 1] @ self.servo).tolist(), strict=True))

    def start_of(self, name: str) -> float:
        return self.position_of(name, {})

    def position_of(self, name: str, positions: Mapping[str, float]) -> float:
        """Return where a joint is when some are at `positions`, and the others at their start."""
        joint = self.joint(name)
        if joint.mimic:
            leader, factor, offset = joint.mimic
            return factor * self.position_of(leader, positions) + offset
        start = self.settings.start.get(name, min(max(0.0, joint.lower), joint.upper))
        return positions.get(name, start)

    def is_free(self, joint: Joint) -> bool:
        """Whether no motor decides its position."""
        if joint.name not in self.urdf.movable:
            return joint.type == "floating" and joint is not self.urdf.free_joint
        leader = joint.mimic[0] if joint.mimic else joint.name
        return not (leader in self.names or leader in self.held or self.joint(leader).locked)

    def mover(self, link: str) -> str:
        """Return the nearest joint above a link that is driven or free, or "" if there is none."""
        for joint in self.urdf.above(link):
            if (joint.mimic[0] if joint.mimic else joint.name) in self.names or self.is_free(joint):
                return joint.name
        return ""

    def is_carried(self, link: str) -> bool:
        """Whether motors alone decide how high a link is, as on an arm that is bolted down."""
        return self.fixed_base and not any(map(self.is_free, self.urdf.above(link)))

    def nearest(self, target: Sequence[float], position: Sequence[float]) -> Sequence[float]:
        """Return `target`, with each continuous joint's on the turn nearest to `position`."""
        if not any(self.circular):
            return target
        return [
            goal + math.tau * round((at - goal) / math.tau) if circular else goal
            for goal, at, circular in zip(target, position, self.circular, strict=True)
        ]

    def check_position(self, name: str, position: float, key: str) -> None:
        joint = self.joint(name)
        if not joint.lower <= position <= joint.upper:
            raise UserError(
                f"{key} puts '{name}' at {position:g}, outside its limits {joint.lower:g} to "
                f"{joint.upper:g}; angles are in radians"
            )

    def _by_joint(self, key: str, given: Gains) -> list[float]:
        if isinstance(given, dict):
            for name in given.keys() - set(self.names):
                raise unknown(f"joint in robot.servo.{key},", name, self.names)
            given = [given[name] for name in self.names if name in given]
        values = given if isinstance(given, list) else [given] * len(self.names)
        if len(values) != len(self.names):
            raise UserError(f"robot.servo.{key} needs one number, or one for each of {self.names}")
        return values

    def _narrow(self, name: str) -> Joint:
        joint, given = self.urdf.joint(name), self.settings.limits.get(name)
        lower, upper = max(joint.lower, joint.soft[0]), min(joint.upper, joint.soft[1])
        if lower < upper and self.settings.physics_version > 1:
            joint = replace(joint, lower=lower, upper=upper)
        limits = given.model_dump(exclude_none=True) if given else {}
        for key, value in limits.items():
            own = getattr(joint, key)
            if value < own if key == "lower" else value > own and (own or key == "upper"):
                raise UserError(
                    f"robot.limits gives '{name}' the {key} {value:g}, beyond the URDF's {own:g}; "
                    "it can only narrow a limit"
                )
        return replace(joint, **limits)
