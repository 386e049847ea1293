"""Joints, commands and poses over a whole recording, thinned to a fixed amount of memory."""

import math
from array import array
from collections import Counter, deque

import numpy as np

from hrl_control.core.contract import Vector
from hrl_control.reports.source import Source

MAX_ROWS = 100_000
LONGEST = 10_000  # of the intervals that are told apart, in 0.1 ms


class Motion:
    """Keeps every `stride`th joint state, and doubles the stride whenever the table is full.

    A row is the time, the positions, the commands in force, the robot's quaternion and the
    sensed place. Only the messages of a row that is kept are decoded.
    """

    def __init__(self, source: Source, most_rows: int) -> None:
        assert source.recording
        self._source, self._recording = source, source.recording
        self.joints, self._most = self._recording.joints, min(most_rows, MAX_ROWS)
        self.stride, self.count, self.end = 1, 0, 0.0
        self.intervals: Counter[int] = Counter()
        self._values, self._width = array("d"), 8 + 2 * len(self.joints)
        self._states: deque[bytes] = deque(maxlen=4 * len(self._recording.groups) - 3)
        self._latest: dict[str, tuple[float, bytes]] = {}
        self._position = dict.fromkeys(self.joints, math.nan)
        self._command = [math.nan] * len(self.joints)
        self._plan: tuple[list[float], Vector] | None = None
        self._turn, self._object = [math.nan] * 4, [math.nan] * 3

    def add(self, part: str, time: float, data: bytes) -> None:
        if part != "joints":
            self._latest[part] = time, data
            return
        if time > self.end:
            self.intervals[min(round((time - self.end) * 10_000), LONGEST)] += 1
        self._states.append(data)
        if self.count % self.stride == 0:
            self._sample(time)
        self.count, self.end = self.count + 1, time

    def table(self) -> Vector:
        return np.array(self._values).reshape(-1, self._width)

    def _sample(self, time: float) -> None:
        while self._states:
            state = self._recording.decode("joints", self._states.popleft())
            self._position.update(zip(state.name, state.position.tolist(), strict=False))
        while self._latest:
            part, (sent, data) = self._latest.popitem()
            self._take(part, sent, data)
        if self._plan:
            times, positions = self._plan
            self._command = [float(np.interp(time, times, each)) for each in positions]
        position = [self._position[joint] for joint in self.joints]
        self._values.extend([time, *position, *self._command, *self._turn, *self._object])
        if len(self._values) > self._most * self._width:
            self._values, self.stride = array("d", self.table()[::2].tobytes()), 2 * self.stride

    def _take(self, part: str, sent: float, data: bytes) -> None:
        if part == "trajectory":
            rows = [row for _, row in self._source.rows(part, sent, data)]
            tracks = [[row for row in rows if row["joint"] == joint] for joint in self.joints]
            if all(len(track) == len(tracks[0]) > 0 for track in tracks):
                positions = np.array([[row["value"] for row in track] for track in tracks])
                self._plan = [row["time"] for row in tracks[0]], positions
            return
        message = self._recording.decode(part, data)
        if part in ("imu", "object"):
            body, config = getattr(message, "pose", message), self._recording.config
            if part == ("object" if config and config.scene.map else "imu"):
                q = body.orientation
                self._turn = [q.x, q.y, q.z, q.w]
            if part == "object":
                self._object = [body.position.x, body.position.y, body.position.z]
        elif len(message.data) == len(self.joints):
            self._command = message.data.tolist()
