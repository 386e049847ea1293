"""Turning serialised sensor messages into one observation a control tick."""

import math
from collections.abc import Sequence
from itertools import chain, repeat

from hrl_control.cdr import doubles_of, joints_of, stamp_of
from hrl_control.contract import SECOND, ImuReading, Observation

IMU_LAG = 3


class Sensing:
    """Matches joints by name over any number of messages, and drops what is old or not finite.

    Each `add` returns an observation once every joint has news, and the IMU is at most `IMU_LAG`
    ticks older. If the sensors are `in_step`, the IMU and the object must be of the same tick.
    """

    _joints: dict[bytes, tuple[float, float]]  # reported since the last observation
    _imu: ImuReading | None
    _due: int | None  # the stamp of the first such report, which the IMU must reach
    _latest: int  # and that of the last
    _time: int  # of the last observation
    _due_at: int  # the earliest stamp of the next
    _imu_time: int
    _object: Sequence[float] | None
    object_time: int
    _old: int  # how many messages in a row were older than `_time`
    _before: dict[bytes, tuple[int, float]]  # each joint's last stamp and position

    def __init__(
        self,
        joints: Sequence[str],
        tick: int,
        *,
        imu: bool,
        object: bool = False,
        in_step: bool = False,
    ) -> None:
        self._names, self._needs_imu = [name.encode() for name in joints], imu
        self._needs_object, self._in_step = object, in_step
        self._tick = tick
        self._imu_lag = 0 if in_step else IMU_LAG * tick
        self._rewind()

    def add_joints(self, data: bytes) -> Observation | None:
        time = stamp_of(data)
        self._old = self._old + 1 if time < self._time else 0
        if self._old > 2:  # One or two old messages were merely overtaken.
            self._rewind()
        if time < self._due_at:
            return None
        names, positions, rates = joints_of(data)
        for name, position, rate in zip(
            names, positions, chain(rates, repeat(math.nan)), strict=False
        ):
            if name in self._names and math.isfinite(position):
                then, before = self._before.get(name, (time, position))
                self._before[name] = time, position
                # Hardware without a velocity interface reports NaN.
                estimate = (position - before) * SECOND / (time - then or math.inf)
                self._joints[name] = position, rate if math.isfinite(rate) else estimate
                self._latest = max(self._latest, time)
                self._due = time if self._due is None else self._due
        return self._complete()

    def add_imu(self, data: bytes) -> Observation | None:
        values, time = doubles_of(data, 28), stamp_of(data)  # A covariance follows each vector.
        reading = ImuReading(values[:4], values[13:16], values[25:])
        valid = _is_rotation(reading.orientation) and math.isfinite(sum(reading.angular_velocity))
        if valid and time > self._imu_time:
            self._imu, self._imu_time = reading, time
        return self._complete()

    def add_object(self, data: bytes) -> Observation | None:
        pose, time = doubles_of(data, 7), stamp_of(data)
        if _is_rotation(pose[3:]) and math.isfinite(sum(pose)) and time > self.object_time:
            self._object, self.object_time = pose, time
        return self._complete()

    def missing(self) -> tuple[str, str]:
        """Return the sensor that the next observation is waiting for, and what it lacks."""
        if joints := [name.decode() for name in self._names if name not in self._joints]:
            return "joint_states", f"position of {', '.join(joints)}"
        if self._needs_imu and not self._has_imu():
            return "imu", "orientation"
        return "object", "pose"

    def _has_imu(self) -> bool:
        return self._imu is not None and self._imu_time >= (self._due or 0) - self._imu_lag

    def _complete(self) -> Observation | None:
        if self._due is None or len(self._joints) < len(self._names):
            return None
        if self._needs_imu and not self._has_imu():
            return None
        if self._needs_object and (
            not self._object or (self._in_step and self.object_time < self._due)
        ):
            return None
        position, velocity = zip(*(self._joints[name] for name in self._names), strict=True)
        self._time, self._joints, self._due = self._latest, {}, None
        # A faster broadcaster is thinned to the control rate, and jitter costs no tick.
        self._due_at = max(self._due_at + self._tick, self._time + self._tick // 2)
        return Observation(self._time, position, velocity, self._imu, self._object)

    def _rewind(self) -> None:
        self._joints, self._imu, self._object, self._due, self._old = {}, None, None, None, 0
        self._before = {}
        self._time = self._latest = self._imu_time = self.object_time = -1
        self._due_at = 0


def _is_rotation(quaternion: Sequence[float]) -> bool:
    """A sensor without an orientation sends zeros, which would read as upright."""
    return 0.9 < math.hypot(*quaternion) < 1.1
