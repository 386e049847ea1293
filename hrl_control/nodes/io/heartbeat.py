"""The planner's signs of life. They have a thread, since a planner may think for long."""

from threading import Event, Thread

from std_msgs.msg import Bool

from hrl_control.nodes.base import TaskNode
from hrl_control.nodes.io import topics
from hrl_control.safety.liveness import BEAT


class Heartbeat:
    def __init__(self, node: TaskNode) -> None:
        self.goes_on = True
        """False tells the skill that the silence to come is no fault."""
        self._publisher, self._closed = node.offer(topics.PLANNER_BEAT), Event()
        self._thread = Thread(target=self._beat, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _beat(self) -> None:
        while not self._closed.wait(BEAT):
            self._publisher.publish(Bool(data=self.goes_on))
