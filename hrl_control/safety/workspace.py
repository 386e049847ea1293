"""Where an arm may be: inside `safety.workspace`, and outside the boxes of the scene.

The arm counts as its skeleton, of straight lines from each link's origin to its centre of mass,
to the next links' origins and to the hand's balls.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numba import njit

from hrl_control.core.contract import Vector
from hrl_control.core.errors import UserError
from hrl_control.robots.kinematics import build_chain, link_frames
from hrl_control.robots.robot import Robot
from hrl_control.scenes.settings import BoxSettings


class Workspace:
    def __init__(
        self, robot: Robot, cell: BoxSettings | None, boxes: Mapping[str, BoxSettings]
    ) -> None:
        urdf, hand = robot.urdf, robot.settings.hand_link
        self._chain, numbers = build_chain(robot)
        ends = [(joint.parent, joint.child, np.zeros(3)) for joint in urdf.joints]
        ends += [(name, name, link.mass_centre) for name, link in urdf.links.items()]
        ends += [(hand, hand, np.array(ball[:3])) for ball in robot.settings.hand_balls if hand]
        ends = [e for e in ends if robot.is_carried(e[1]) and urdf.bodies[e[1]] != urdf.root]
        if cell and not ends:
            raise UserError("safety.workspace needs a robot whose base is fixed")
        self._links = [link for _, link, _ in ends]
        self._bones = np.array([[numbers[a], numbers[b]] for a, b, _ in ends], int).reshape(-1, 2)
        self._tips = np.array([tip for *_, tip in ends]).reshape(-1, 3)
        self._places = ["outside safety.workspace", *(f"inside the box '{n}'" for n in boxes)]
        everywhere = np.outer([-1, 1], [np.inf] * 3)
        self._boxes = np.array(
            [_corners(cell) if cell else everywhere, *map(_corners, boxes.values())]
        )
        self._counted = np.ones((len(ends), len(self._boxes)))
        at_start = self._depths(robot.start)
        if at_start[:, 0].any():
            link = self._links[at_start[:, 0].argmax()]
            raise UserError(f"robot.start puts '{link}' outside safety.workspace")
        self._counted = 1.0 * (at_start == 0)  # such as a base that is sunk into its table

    def depth(self, position: Sequence[float] | Vector) -> float:
        """Return by how many metres, in all, the skeleton is where it may not be."""
        return float(self._depths(position).sum())

    def describe(self, position: Sequence[float] | Vector) -> str:
        bone, box = divmod(int(self._depths(position).argmax()), len(self._boxes))
        return f"'{self._links[bone]}' is {self._places[box]}"

    def _depths(self, position: Sequence[float] | Vector) -> Vector:
        joints = np.array(position, float)
        return _depths(self._chain, joints, self._bones, self._tips, self._boxes, self._counted)


def _corners(box: BoxSettings) -> Vector:
    return box.centre + np.outer([-0.5, 0.5], box.size)


@njit(cache=True)
def _depths(
    chain: np.ndarray,
    position: Vector,
    bones: np.ndarray,
    tips: Vector,
    boxes: Vector,
    counted: Vector,
) -> Vector:
    """Return how far each bone's tip is outside box 0, and its length inside each other box."""
    frames, depths, tip = link_frames(chain, position), np.zeros_like(counted), np.empty(3)
    for bone in range(len(bones)):
        root, frame, length = frames[bones[bone, 0]], frames[bones[bone, 1]], 0.0
        for axis in range(3):
            tip[axis] = frame[axis, 3]
            for k in range(3):
                tip[axis] += frame[axis, k] * tips[bone, k]
            length += (tip[axis] - root[axis, 3]) ** 2
            depths[bone, 0] += max(boxes[0, 0, axis] - tip[axis], tip[axis] - boxes[0, 1, axis], 0)
        for box in range(1, len(boxes)):
            enters, leaves = 0.0, 1.0
            for axis in range(3):
                way = tip[axis] - root[axis, 3] or 1e-30
                low = (boxes[box, 0, axis] - root[axis, 3]) / way
                high = (boxes[box, 1, axis] - root[axis, 3]) / way
                enters, leaves = max(enters, min(low, high)), min(leaves, max(low, high))
            depths[bone, box] = max(leaves - enters, 0) * np.sqrt(length) * counted[bone, box]
    return depths
