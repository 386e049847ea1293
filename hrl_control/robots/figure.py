"""The robot as a stick figure."""

import numpy as np
from numpy.typing import ArrayLike

from hrl_control.core.contract import Vector
from hrl_control.robots.kinematics import build_chain, link_frames
from hrl_control.robots.robot import Robot


class Figure:
    """`lines` holds pairs of indices into the points, which are given in the link `frame`."""

    def __init__(self, robot: Robot) -> None:
        self.frame, urdf = robot.fixed_frame, robot.urdf
        self._chain, numbers = build_chain(robot)
        self._base, origin = numbers[self.frame], np.zeros(3)
        ends = [(link, origin) for joint in urdf.joints for link in (joint.parent, joint.child)]
        for link in urdf.links.values():  # A last link has no joint to show where it ends.
            tip = 2 * link.mass_centre
            ends += [(link.name, origin), (link.name, tip)]
            for centre, radius in link.contacts:
                ends += [(link.name, tip), (link.name, centre)] * (radius > 0)
        ends += [(robot.settings.hand_link or self.frame, origin)] * 2
        self._links = np.array([numbers[link] for link, _ in ends])
        self._offsets = np.array([[*offset, 1] for _, offset in ends])

        # Ends that meet in an arbitrary posture meet in all.
        places = self.points([np.sqrt(np.arange(len(robot.names)) + 0.3)])[0].round(6) + 0.0
        _, kept, point_of = np.unique(places, axis=0, return_index=True, return_inverse=True)
        self._links, self._offsets = self._links[kept], self._offsets[kept]
        pairs = np.unique(np.sort(point_of.reshape(-1, 2)), axis=0)
        self.lines, self.hand = pairs[pairs[:, 0] != pairs[:, 1]], int(point_of.flat[-1])

    def points(self, postures: ArrayLike) -> Vector:
        """Return an array shaped (postures, points, 3)."""
        postures = np.ascontiguousarray(postures, float)
        points = np.empty((len(postures), len(self._links), 3))
        for first in range(0, len(postures), 1000):  # All frames at once would fill the memory.
            rows = slice(first, first + 1000)
            frames = np.array([link_frames(self._chain, each) for each in postures[rows]])
            placed = np.einsum("npij,pj->npi", frames[:, self._links], self._offsets)
            base = frames[:, self._base]
            points[rows] = (placed - base[:, None, :, 3]) @ base[..., :3]
        return points
