"""Turning sensor messages into one observation a control tick."""

import math
from collections.abc import Sequence

from geometry_msgs.msg import PoseStamped
from sensor_msgs.msg import Imu, JointState

from hrl_control.contract import ImuReading, Observation
from hrl_control.nodes import topics
from hrl_control.nodes.messages import from_stamp


class Sensing:
    """Matches joints by name over any number of messages, and drops what is old or not finite.

    Each `add` returns an observation once every joint, and the IMU if there is one, has news.
    An object's pose comes at a camera's pace, so it must be as new only if it is `in_step`.
    """

    _joints: dict[str, tuple[float, float]]  # reported since the last observation
    _imu: ImuReading | None
    _due: int | None  # the stamp of the first such report, which the IMU must reach
    _latest: int  # and that of the last
    _time: int  # of the last observation
    _imu_time: int
    _object: Sequence[float] | None
    _object_time: int
    _old: int  # how many messages in a row were older than `_time`

    def __init__(
        self,
        joints: Sequence[str],
        tick: int,
        *,
        imu: bool,
        object: bool = False,
        in_step: bool = False,
    ) -> None:
        self._names, self._needs_imu = joints, imu
        self._needs_object, self._in_step = object, in_step
        self._spacing = tick * 9 // 10  # A faster broadcaster is thinned to the control rate.
        self._rewind()
        self.rewinds = 0
        """How often the robot's clock has jumped back."""

    def add_joints(self, message: JointState) -> Observation | None:
        time = from_stamp(message.header.stamp)
        self._old = self._old + 1 if time < self._time else 0
        if self._old > 2:  # One or two old messages were merely overtaken.
            self.rewinds += 1
            self._rewind()
        if time < self._time + self._spacing:
            return None
        for name, position, velocity in zip(
            message.name, message.position, message.velocity, strict=False
        ):
            if name in self._names and math.isfinite(position + velocity):
                self._joints[name] = position, velocity
                self._latest = max(self._latest, time)
                self._due = time if self._due is None else self._due
        return self._complete()

    def add_imu(self, message: Imu) -> Observation | None:
        q, w, a = message.orientation, message.angular_velocity, message.linear_acceleration
        reading = ImuReading((q.x, q.y, q.z, q.w), (w.x, w.y, w.z), (a.x, a.y, a.z))
        time = from_stamp(message.header.stamp)
        valid = _is_rotation(reading.orientation) and math.isfinite(w.x + w.y + w.z)
        if valid and time > self._imu_time:
            self._imu, self._imu_time = reading, time
        return self._complete()

    def add_object(self, message: PoseStamped) -> Observation | None:
        p, q, time = (
            message.pose.position,
            message.pose.orientation,
            from_stamp(message.header.stamp),
        )
        pose = p.x, p.y, p.z, q.x, q.y, q.z, q.w
        if _is_rotation(pose[3:]) and math.isfinite(p.x + p.y + p.z) and time > self._object_time:
            self._object, self._object_time = pose, time
        return self._complete()

    def missing(self) -> tuple[str, topics.Topic]:
        """Return what the next observation is waiting for, and its topic."""
        if joints := [name for name in self._names if name not in self._joints]:
            return f"position and velocity of {', '.join(joints)}", topics.JOINT_STATES
        if self._needs_imu and self._imu_time < self._latest:
            return "orientation", topics.IMU
        return "pose", topics.OBJECT

    def _complete(self) -> Observation | None:
        if self._due is None or len(self._joints) < len(self._names):
            return None
        if self._needs_imu and self._imu_time < self._due:
            return None
        if self._needs_object and (
            not self._object or (self._in_step and self._object_time < self._due)
        ):
            return None
        position, velocity = zip(*(self._joints[name] for name in self._names), strict=True)
        self._time, self._joints, self._due = self._latest, {}, None
        return Observation(self._time, position, velocity, self._imu, self._object)

    def _rewind(self) -> None:
        self._joints, self._imu, self._object, self._due, self._old = {}, None, None, None, 0
        self._time = self._latest = self._imu_time = self._object_time = -self._spacing - 1


def _is_rotation(quaternion: Sequence[float]) -> bool:
    """A sensor without an orientation sends zeros, which would read as upright."""
    return 0.9 < math.hypot(*quaternion) < 1.1
