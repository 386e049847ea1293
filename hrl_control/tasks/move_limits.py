"""Refusing a skill that its robot cannot run, such as one in degrees or millimetres."""

import numpy as np

from hrl_control.core.errors import UserError
from hrl_control.robots.robot import Robot
from hrl_control.tasks.moves import Move

OVERSHOOT = 0.01  # of a joint's range, which a fit may exceed it by, and the gate then clips


def check_limits(move: Move, robot: Robot) -> None:
    path = move.dmp.rollout(move.dmp.duration / 200)
    if not move.joints:
        reach = sum(joint.length for joint in robot.urdf.above(robot.settings.hand_link))
        if (far := np.linalg.norm(path.position[:, :3], axis=1).max()) > reach:
            raise UserError(
                f"its skill goes {far:.4g} m from the origin, and '{robot.settings.hand_link}' "
                f"reaches at most {reach:.3g} m; if it was taught in millimetres, say so in the "
                "table's header, as in 'x (mm)'"
            )
    for axis, joint in enumerate(move.joints):
        values, low, high = path.position[:, axis], robot.lower[joint], robot.upper[joint]
        margin = OVERSHOOT * min(high - low, np.pi)
        name, speed = robot.names[joint], np.abs(path.velocity[:, axis]).max()
        top = robot.urdf.joint(name).velocity or robot.max_velocity[joint]
        if values.min() < low - margin or values.max() > high + margin:
            cause = f"outside its limits {low:g} to {high:g}"
        elif robot.circular[joint] and np.ptp(values) > 4 * np.pi and speed > 2 * top:
            cause = f"at {speed:.3g} rad/s, and its limit is {top:g}"
        else:
            continue
        raise UserError(
            f"its skill takes '{name}' from {values.min():.4g} to {values.max():.4g}, {cause}; if "
            f"it was taught in degrees or millimetres, say so in the table's header, as in "
            f"'{name} (deg)'"
        )
