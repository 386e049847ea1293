"""The current sub-goal for RViz: a stick figure of the robot in that posture."""

from collections.abc import Sequence

import numpy as np
from geometry_msgs.msg import Point, Vector3
from std_msgs.msg import ColorRGBA
from visualization_msgs.msg import Marker, MarkerArray

from hrl_control.robots.kinematics import build_chain, link_frames
from hrl_control.robots.robot import Robot

GREEN = ColorRGBA(r=0.1, g=0.8, b=0.3, a=0.8)


class Figure:
    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._chain, self._numbers = build_chain(robot)

    def markers(self, posture: Sequence[float]) -> MarkerArray:
        frames, numbers = link_frames(self._chain, np.array(posture)), self._numbers
        urdf, base = self._robot.urdf, frames[self._numbers[self._robot.fixed_frame]]

        def point(link: str, offset: Sequence[float] | np.ndarray = (0, 0, 0)) -> Point:
            x, y, z = base[:, :3].T @ (frames[numbers[link]] @ [*offset, 1] - base[:, 3])
            return Point(x=x, y=y, z=z)

        ends = [point(link) for joint in urdf.joints for link in (joint.parent, joint.child)]
        for link in urdf.links.values():  # A last link has no joint to show where it ends.
            ends += [point(link.name), point(link.name, 2 * link.mass_centre)]
        marker = Marker(ns="subgoal", type=Marker.LINE_LIST, points=ends, color=GREEN)
        marker.header.frame_id, marker.scale = self._robot.fixed_frame, Vector3(x=0.012)
        return MarkerArray(markers=[marker])
