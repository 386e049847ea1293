"""The current sub-goal for RViz: a stick figure of the robot in that posture."""

from collections.abc import Sequence

from geometry_msgs.msg import Point, Vector3
from std_msgs.msg import ColorRGBA
from visualization_msgs.msg import Marker, MarkerArray

from hrl_control.robots.figure import Figure

GREEN = ColorRGBA(r=0.1, g=0.8, b=0.3, a=0.8)


def markers(figure: Figure, posture: Sequence[float]) -> MarkerArray:
    ends = figure.points([posture])[0][figure.lines].reshape(-1, 3).tolist()
    points = [Point(x=x, y=y, z=z) for x, y, z in ends]
    marker = Marker(ns="subgoal", type=Marker.LINE_LIST, points=points, color=GREEN)
    marker.header.frame_id, marker.scale = figure.frame, Vector3(x=0.012)
    return MarkerArray(markers=[marker])
