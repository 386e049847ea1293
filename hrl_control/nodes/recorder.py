"""The recorder node: the run's topics into a rosbag2, on the robot's clock."""

from collections import deque
from functools import partial
from typing import Any

from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from std_msgs.msg import String

from hrl_control.bags.cdr import stamp_of
from hrl_control.bags.writing import BagWriter
from hrl_control.nodes.base import TaskNode
from hrl_control.nodes.io import topics
from hrl_control.nodes.io.topics import Topic

FLUSH = 0.5  # s
QUEUE = QoSProfile(depth=5000)
ANY_QUEUE = QoSProfile(depth=5000, reliability=ReliabilityPolicy.BEST_EFFORT)
"""A robot's own drivers may publish best-effort."""


class RecorderNode(TaskNode):
    """Starts once it hears every topic's publisher, and then tells the planner so.

    A message gets the stamp of the latest sensor message. One that is only sent again, in case
    it was lost, is left out.
    """

    drains = True

    def __init__(self, *args: Any) -> None:
        super().__init__("recorder", *args)
        self._topics = [
            *self.topics.sensors,
            self.topics.commands,
            topics.SAFETY,
            topics.SUBGOAL,
            topics.OUTCOME,
            topics.TRIAL,
            topics.LEARNING,
            topics.DIAGNOSTICS,
            topics.PARAMETERS,
            topics.DESCRIPTION,
            topics.RUN,
        ]
        self._bag: BagWriter | None = None
        self._last: dict[str, bytes] = {}
        self._early: dict[str, deque[bytes]] = {}
        self._time: int | None = None
        self._inputs = [self._record(topic) for topic in self._topics]
        self._recording = self.offer(topics.RECORDING)
        self.every(0.05, self._start_when_ready)
        self.every(FLUSH, lambda: self._bag.flush() if self._bag else None)

    def close(self) -> None:
        if self._bag:
            self._bag.close()
        super().close()

    def _record(self, topic: Topic) -> Any:
        name = self.resolve_topic_name(topic.name)
        lock_step, latched = self.options.lock_step, _is_latched(topic)
        stamped = topic in self.topics.sensors and (lock_step or topic == self.topics.joint_states)
        resent = topic in (topics.SUBGOAL, topics.OUTCOME) or lock_step
        callback = partial(self._on_message, name, stamped, resent)
        self._early[name] = deque(maxlen=topic.qos.depth if latched else 1)
        qos = topic.qos if latched else QUEUE
        if topic in self.topics.sensors and self.options.hardware == "robot":
            qos = ANY_QUEUE
        return self.create_subscription(topic.type, topic.name, callback, qos, raw=True)

    def _on_message(self, name: str, stamped: bool, resent: bool, data: bytes) -> None:
        if resent and data == self._last.get(name):
            return
        self._last[name] = data
        if stamped:
            self._time = stamp_of(data)
        if self._bag and self._time is not None:
            self._bag.write(name, self._time, data)
        else:
            self._early[name].append(data)

    def _start_when_ready(self) -> None:
        if self._bag or self._time is None:
            return
        announced = self.resolve_topic_name(topics.RUN.name) in self._last
        inputs = zip(self._topics, self._inputs, strict=True)
        heard = all(
            each.get_publisher_count() or topic is topics.DESCRIPTION for topic, each in inputs
        )
        if not (announced and heard):
            return
        folder = self.options.folder / "bag"
        self._bag = bag = BagWriter(folder)
        for topic, subscription in zip(self._topics, self._inputs, strict=True):
            package = topic.type.__module__.partition(".")[0]
            message_type = f"{package}/msg/{topic.type.__name__}"
            bag.add_topic(subscription.topic_name, message_type, latched=_is_latched(topic))
        for name, early in self._early.items():
            for data in early:
                bag.write(name, self._time, data)
        bag.flush()
        self._recording.publish(String(data=folder.name))


def _is_latched(topic: Topic) -> bool:
    return topic.qos.durability is DurabilityPolicy.TRANSIENT_LOCAL
