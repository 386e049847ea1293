"""A force or a torque at the wrist that means a collision."""

import math
from collections.abc import Sequence

from hrl_control.robots.robot import Robot

SHARE = 0.5  # of what the joints can exert
LASTING = 0.025  # s, so that one wild sample stops nothing


class Wrench:
    """It counts from the first reading, which has the tool's weight and the sensor's offset."""

    def __init__(self, robot: Robot, max_force: float | None) -> None:
        joints, urdf = [robot.joint(name) for name in robot.names], robot.urdf
        hinges = [
            joint.effort
            for joint, finger in zip(joints, robot.fingers, strict=True)
            if joint.type != "prismatic" and not finger
        ]
        reach = max(sum(each.length for each in urdf.above(link)) for link in urdf.links)
        force = max(hinges) / max(reach, 0.1) if hinges else float(robot.max_effort.max())
        self._limits = max_force or SHARE * force, SHARE * min(hinges, default=math.inf)
        self._tare: Sequence[float] | None = None
        self._over = 0.0

    def observe(self, wrench: Sequence[float], seconds: float) -> str:
        """Return the fault, if there is one."""
        self._tare = tare = self._tare or wrench
        sizes = math.dist(wrench[:3], tare[:3]), math.dist(wrench[3:], tare[3:])
        for size, limit, unit in zip(sizes, self._limits, ("N", "N m"), strict=True):
            if size > limit:
                self._over += seconds
                reason = f"the wrench is {size:.3g} {unit}, and may be {limit:.3g}"
                return f"the robot has hit something: {reason}" * (self._over > LASTING)
        self._over = 0.0
        return ""
