"""Turning serialised sensor messages into one observation a control tick."""

import math
from collections.abc import Mapping, Sequence
from itertools import chain, repeat

from scipy.spatial.transform import Rotation

from hrl_control.bags.cdr import doubles_of, frame_of, joints_of, stamp_of
from hrl_control.core.contract import SECOND, ImuReading, Observation, Vector

IMU_LAG = 3  # ticks
AHEAD = SECOND // 10  # of the joints, from which another sensor's stamp is in the future
SLOWEST = SECOND // 10  # the longest time between two real readings of a joint that moves


class Observations:
    """Matches joints by name over any number of messages, and drops what is old or not finite.

    Each `add` returns an observation once every joint has news, and the IMU is at most `IMU_LAG`
    ticks older. If the sensors are `in_step`, all of them must be of the same tick.
    """

    _joints: dict[bytes, tuple[float, float, float]]  # reported since the last observation
    _imu: ImuReading | None
    _due: int | None  # the stamp of the first such report, which the IMU must reach
    _latest: int  # and that of the last
    _time: int  # of the last observation
    _due_at: int  # the earliest stamp of the next
    _object: Sequence[float] | None
    _wrench: Sequence[float] | None
    stamps: dict[str, int]
    """That of the last valid message of each sensor but the joints."""
    _old: int  # how many messages in a row were older than `_time`
    _rates: dict[bytes, "_Rate"]

    def __init__(
        self,
        joints: Sequence[str],
        tick: int,
        *,
        imu: bool,
        wrench: bool = False,
        frames: Mapping[str, Vector | None] | None = None,
        in_step: bool = False,
    ) -> None:
        """With `frames`, it needs the object's pose in one of them. None is the task's own."""
        self._names, self._needs_imu = [name.encode() for name in joints], imu
        self._frames, self._in_step = frames or {}, in_step
        self._tick, self._slower = tick, ["object"] * bool(frames) + ["wrench"] * wrench
        self._imu_lag = 0 if in_step else IMU_LAG * tick
        self.refusals: dict[str, str] = {}
        """Why the last message of a sensor cannot be used."""
        self._rewind()

    def add_joints(self, data: bytes) -> Observation | None:
        time = stamp_of(data)
        self._old = self._old + 1 if time < self._time else 0
        if self._old > 2:  # One or two old messages were merely overtaken.
            self._rewind()
        if time < self._due_at:
            return None
        names, positions, *others = joints_of(data)
        rates, efforts = (chain(each, repeat(math.nan)) for each in others)
        for name, position, rate, effort in zip(names, positions, rates, efforts, strict=False):
            if name in self._rates and math.isfinite(position):
                # Hardware without a velocity interface reports NaN.
                known = rate if math.isfinite(rate) else self._rates[name](time, position)
                self._joints[name] = position, known, effort
                self._latest = max(self._latest, time)
                self._due = time if self._due is None else self._due
        return self._complete()

    def add_imu(self, data: bytes) -> Observation | None:
        values = doubles_of(data, 28)  # A covariance follows each vector.
        refusal = ""
        if -1 in (values[4], values[16]):
            refusal = "a covariance of -1 says that it has no orientation or angular velocity"
        valid = _is_rotation(values[:4]) and math.isfinite(sum(values[13:16]))
        if self._takes("imu", data, valid, refusal):
            self._imu = ImuReading(values[:4], values[13:16], values[25:])
        return self._complete()

    def add_object(self, data: bytes) -> Observation | None:
        pose, frame, refusal = doubles_of(data, 7), frame_of(data).removeprefix("/"), ""
        if frame and frame not in self._frames:
            refusal = (
                f"it is in the frame '{frame}', not in '{next(iter(self._frames))}' or a link of "
                "the URDF that is fixed to it"
            )
        valid = _is_rotation(pose[3:]) and math.isfinite(sum(pose))
        if self._takes("object", data, valid, refusal):
            if (placed := self._frames.get(frame)) is not None:
                turn = Rotation.from_matrix(placed[:3, :3]) * Rotation.from_quat(pose[3:])
                pose = (*(placed[:3] @ [*pose[:3], 1]).tolist(), *turn.as_quat().tolist())
            self._object = pose
        return self._complete()

    def add_wrench(self, data: bytes) -> Observation | None:
        if self._takes("wrench", data, math.isfinite(sum(wrench := doubles_of(data, 6)))):
            self._wrench = wrench
        return self._complete()

    def missing(self) -> tuple[str, str]:
        """Return the sensor that the next observation is waiting for, and what it lacks."""
        if joints := [name.decode() for name in self._names if name not in self._joints]:
            return "joint_states", f"position of {', '.join(joints)}"
        if self._needs_imu and not self._has_imu():
            return "imu", "orientation"
        return ("wrench", "wrench") if self._awaited() == "wrench" else ("object", "pose")

    def _awaited(self) -> str:
        since = (self._due or 0) * self._in_step
        return next((each for each in self._slower if self.stamps.get(each, -1) < since), "")

    def _takes(self, sensor: str, data: bytes, valid: bool, refusal: str = "") -> bool:
        """In lock-step, a stamp is ahead only because the joints of its tick are still to come."""
        time, last = stamp_of(data), self.stamps.get(sensor, -1)
        if not self._in_step and time - self._latest > AHEAD + self._tick:
            ahead = f"its stamps are {(time - self._latest) / SECOND:.3g} s ahead of the joints'"
            valid, refusal = False, refusal or ahead * (self._latest >= 0)
        self.refusals[sensor] = refusal
        if takes := valid and not refusal and time > last:
            self.stamps[sensor] = time
        return takes

    def _has_imu(self) -> bool:
        return self._imu is not None and self.stamps["imu"] >= (self._due or 0) - self._imu_lag

    def _complete(self) -> Observation | None:
        if self._due is None or len(self._joints) < len(self._names):
            return None
        if self._needs_imu and not self._has_imu():
            return None
        if self._slower and self._awaited():
            return None
        position, velocity, effort = zip(*(self._joints[name] for name in self._names), strict=True)
        self._time, self._joints, self._due = self._latest, {}, None
        # A faster broadcaster is thinned to the control rate, and jitter costs no tick.
        self._due_at = max(self._due_at + self._tick, self._time + self._tick // 2)
        return Observation(
            self._time, position, velocity, self._imu, self._object, effort, self._wrench
        )

    def _rewind(self) -> None:
        self._joints, self._imu, self._object, self._wrench = {}, None, None, None
        self._rates, self.stamps = {name: _Rate() for name in self._names}, {}
        self._due, self._old, self._due_at = None, 0, 0
        self._time = self._latest = -1


class _Rate:
    """A joint's velocity from its real changes, as a driver may send each reading several times."""

    def __init__(self) -> None:
        self._position: float | None = None
        self._time = self._span = 0
        self._rate = 0.0

    def __call__(self, time: int, position: float) -> float:
        if position != self._position and time > self._time:
            way = 0 if self._position is None else position - self._position
            self._span = min(time - self._time, SLOWEST)
            self._rate = math.remainder(way, math.tau) * SECOND / self._span
            self._time, self._position = time, position
        return self._rate * (time - self._time <= 1.5 * self._span)


def _is_rotation(quaternion: Sequence[float]) -> bool:
    """A sensor without an orientation sends zeros, which would read as upright."""
    return 0.9 < math.hypot(*quaternion) < 1.1
