"""Forward kinematics, compiled."""

import numpy as np
from numba import njit

from hrl_control.core.contract import Vector
from hrl_control.robots.robot import Robot

_LINK = np.dtype(
    [
        ("parent", np.int64),
        ("joint", np.int64),  # index among the driven joints, or -1 to stay at the offset
        ("factor", np.float64),
        ("offset", np.float64),
        ("slides", np.int64),
        ("axis", np.float64, (3,)),
        ("origin", np.float64, (3, 4)),
    ]
)


def build_chain(robot: Robot) -> tuple[np.ndarray, dict[str, int]]:
    """Return the table that `link_frames` takes, and the number of each link's frame."""
    joints = robot.urdf.joints
    numbers = {robot.urdf.root: 0} | {joint.child: i for i, joint in enumerate(joints, 1)}
    driven = {name: i for i, name in enumerate(robot.names)}
    rows = []
    for joint in joints:
        leader, factor, offset = joint.mimic or (joint.name, 1, 0)
        if leader not in driven and leader in robot.urdf.movable and not robot.is_free(joint):
            offset += factor * robot.start_of(leader)
        drive = driven.get(leader, -1), factor, offset
        rows.append(
            (numbers[joint.parent], *drive, joint.type == "prismatic", joint.axis, joint.origin[:3])
        )
    return np.array(rows, dtype=_LINK), numbers


@njit(cache=True)
def link_frames(chain: np.ndarray, position: Vector) -> Vector:
    """Return [rotation | translation] of each link in the root's frame, shaped (links, 3, 4)."""
    frames = np.zeros((len(chain) + 1, 3, 4))
    for row in range(3):
        frames[0, row, row] = 1
    for i in range(len(chain)):
        link, frame = chain[i], frames[i + 1]
        parent, origin = frames[link["parent"]], link["origin"]
        amount = position[link["joint"]] if link["joint"] >= 0 else 0.0
        amount = link["factor"] * amount + link["offset"]
        slide, angle = (amount, 0.0) if link["slides"] else (0.0, amount)
        u, v, w = link["axis"][0], link["axis"][1], link["axis"][2]
        cos, sin = np.cos(angle), np.sin(angle)
        for row in range(3):
            for column in range(4):
                for k in range(3):
                    frame[row, column] += parent[row, k] * origin[k, column]
            # Rodrigues' formula, applied from the right to one row.
            x, y, z = frame[row, 0], frame[row, 1], frame[row, 2]
            along = x * u + y * v + z * w
            frame[row, 0] = x * cos + (y * w - z * v) * sin + u * along * (1 - cos)
            frame[row, 1] = y * cos + (z * u - x * w) * sin + v * along * (1 - cos)
            frame[row, 2] = z * cos + (x * v - y * u) * sin + w * along * (1 - cos)
            frame[row, 3] += parent[row, 3] + along * slide
    return frames
