"""JointTrajectory messages, under the rules of ros2_control's joint_trajectory_controller."""

from collections.abc import Sequence

import numpy as np
from builtin_interfaces.msg import Duration
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from hrl_control.bags.cdr import nanoseconds
from hrl_control.core.contract import SECOND
from hrl_control.robots.trajectory import Trajectory

ORDERS = ("positions", "velocities", "accelerations")
AT_REST = float(np.finfo(np.float32).eps)


def pack_trajectory(trajectory: Trajectory, joints: Sequence[str]) -> JointTrajectory:
    """Its stamp is 0, so it starts on arrival, and however late that is nothing jumps."""
    message = JointTrajectory(joint_names=joints)
    for time, state in zip(
        trajectory.times, trajectory.states.swapaxes(0, 1).tolist(), strict=True
    ):
        seconds, nanoseconds = divmod(round(time * SECOND), SECOND)
        point = JointTrajectoryPoint(**dict(zip(ORDERS, state, strict=False)))
        point.time_from_start = Duration(sec=seconds, nanosec=nanoseconds)
        message.points.append(point)
    return message


def unpack_trajectory(message: JointTrajectory, joints: Sequence[str], now: int) -> Trajectory:
    """Raises ValueError where the controller drops the message, and for a NaN, which it takes."""
    names, points = list(message.joint_names), message.points
    if sorted(names) != sorted(joints):
        raise ValueError(f"it must name exactly the joints {', '.join(joints)}")
    if not points:
        raise ValueError("it has no points")
    times = np.array([nanoseconds(point.time_from_start) for point in points])
    if (np.diff(times) <= 0).any():
        raise ValueError("time_from_start must rise strictly")
    if (start := nanoseconds(message.header.stamp)) and start + times[-1] < now:
        raise ValueError("it ends in the past")
    if any(point.effort for point in points):
        raise ValueError("it has efforts, and the controller commands positions")
    if max(map(abs, points[-1].velocities), default=0) > AT_REST:
        raise ValueError("its last velocity is not zero")

    sizes = np.array([[len(getattr(point, order)) for point in points] for order in ORDERS])
    if not sizes[0].all() or not np.isin(sizes, (0, len(names))).all():
        raise ValueError("each point needs a position for each joint, and all rates or none")
    given = ORDERS[: sizes.all(axis=1).cumprod().sum()]
    states = np.array([[getattr(point, order) for point in points] for order in given])
    if not np.isfinite(states).all():
        raise ValueError("it holds a number that is not finite")
    return Trajectory(times / SECOND, states[..., [names.index(name) for name in joints]])
