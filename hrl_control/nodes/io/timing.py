"""How the control loop keeps up, as diagnostics."""

from hrl_control.nodes.base import TaskNode
from hrl_control.nodes.io import topics
from hrl_control.nodes.io.messages import pack

PERIOD = 1.0  # s


class Timing:
    def __init__(self, node: TaskNode) -> None:
        self._name, self._tick = node.get_name(), node.task.robot.tick
        self._publisher = node.offer(topics.DIAGNOSTICS)
        self._seconds: list[float] = []
        self._time = self._missed = 0
        node.every(PERIOD, self._publish)

    def add(self, stamp: int, seconds: float) -> None:
        """Hear that the observation with this stamp took so long to answer."""
        if self._time:
            self._missed += max(round((stamp - self._time) / self._tick) - 1, 0)
        self._time = stamp
        self._seconds.append(seconds)

    def _publish(self) -> None:
        if seconds := self._seconds:
            values = {
                "ticks": len(seconds),
                "missed_ticks": self._missed,
                "mean_ms": round(1000 * sum(seconds) / len(seconds), 3),
                "longest_ms": round(1000 * max(seconds), 3),
            }
            self._publisher.publish(pack(self._name, "control loop", values, self._time))
            self._seconds, self._missed = [], 0
