"""What `hrl new` decides about a robot, apart from its postures. Each decision gets a note."""

import math
from typing import Any

import numpy as np

from hrl_control.core.contract import GRAVITY
from hrl_control.core.errors import UserError
from hrl_control.robots.elements import Joint
from hrl_control.robots.masses import STAND_IN, as_written, stand_ins
from hrl_control.robots.urdf import Urdf

SPEED = {"turning": 1.0, "sliding": 0.2}  # rad/s and m/s
ACCELERATION = 20  # 1/s, times that speed


class Choices:
    def __init__(self, urdf: Urdf) -> None:
        self._urdf, self.notes = urdf, list[str]()
        self.skill, self.joints = self._commanded()
        self.limits = {joint.name: self._limits(joint) for joint in self.joints}
        for joint in urdf.movable.values():
            if joint.locked:
                self.notes.append(
                    f"'{joint.name}' is left out: both its limits are {joint.lower:g}."
                )
        if links := stand_ins(urdf, 2):
            self.notes.append(
                f"The URDF gives no mass for {', '.join(links)}, so each weighs {STAND_IN.mass} kg."
            )

    def _commanded(self) -> tuple[str, list[Joint]]:
        """Take the joints that <ros2_control> lets a position command or a trajectory move."""
        urdf, offered = self._urdf, self._urdf.command_interfaces
        if not urdf.driven:
            raise UserError(f"{urdf.path} has no joint that a motor could move")
        placed = [joint for joint in urdf.driven if "position" in offered.get(joint.name, ())]
        joints = (
            placed or [joint for joint in urdf.driven if offered.get(joint.name)] or urdf.driven
        )
        if left := [
            joint.name for joint in urdf.driven if joint.name not in {j.name for j in joints}
        ]:
            kind = "position " * bool(placed)
            self.notes.append(
                f"Left out, as <ros2_control> has no {kind}command: {', '.join(left)}."
            )
        if placed or not offered:
            return "controller", joints
        self.notes.append("No joint takes positions, so the task sends trajectories.")
        return "dmp_executor", joints

    def _limits(self, joint: Joint) -> dict[str, Any]:
        if joint.lower > joint.upper:
            raise UserError(f"joint '{joint.name}' needs a <limit> with lower below upper")
        speed = SPEED["sliding" if joint.type == "prismatic" else "turning"]
        limits = {"velocity": min(speed, joint.velocity or math.inf)}
        if not joint.effort:
            limits["effort"] = self._effort(joint, limits["velocity"])
        for key in ("velocity", "effort"):
            if not getattr(joint, key):
                self.notes.append(
                    f"The URDF gives '{joint.name}' no {key} limit, so the task has "
                    f"{limits[key]:g}. Put the motor's own in robot.limits."
                )
        return limits

    def _effort(self, joint: Joint, speed: float) -> float:
        """Return twice what holds and accelerates all beyond the joint, stretched out level."""
        needed, acceleration = 0.0, ACCELERATION * speed
        for name, (mass, centre, inertia) in as_written(self._urdf, 2).items():
            above = list(self._urdf.above(name))
            if joint.name in (names := [each.name for each in above]):
                between = above[: names.index(joint.name)]
                arm = float(np.linalg.norm(centre)) + sum(each.length for each in between)
                if joint.type == "prismatic":
                    needed += mass * (GRAVITY + acceleration)
                else:
                    needed += mass * arm * (GRAVITY + arm * acceleration)
                    needed += np.trace(inertia) / 2 * acceleration
        return float(f"{max(2 * needed, 0.1):.2g}")
