"""The recorder node: the run's topics into a rosbag2, on the robot's clock."""

import struct
from functools import partial
from typing import Any

from rclpy.qos import QoSProfile, ReliabilityPolicy
from std_msgs.msg import String

from hrl_control.contract import SECOND
from hrl_control.nodes import topics
from hrl_control.nodes.base import TaskNode
from hrl_control.nodes.topics import Topic
from hrl_control.runs.bag import BagWriter

QUEUE = QoSProfile(depth=5000)
ANY_QUEUE = QoSProfile(depth=5000, reliability=ReliabilityPolicy.BEST_EFFORT)
"""A robot's own drivers may publish best-effort."""


class RecorderNode(TaskNode):
    """Starts once it hears every topic's publisher, and then tells the planner so.

    A message gets the stamp of the latest sensor message. One that merely repeats the last on
    its topic is left out.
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
            topics.DESCRIPTION,
            topics.RUN,
        ]
        self._bag: BagWriter | None = None
        self._last: dict[str, bytes] = {}
        self._time: int | None = None
        self._inputs = [self._record(topic) for topic in self._topics]
        self._recording = self.offer(topics.RECORDING)
        self.every(0.05, self._start_when_ready)

    def close(self) -> None:
        if self._bag:
            self._bag.close()
        super().close()

    def _record(self, topic: Topic) -> Any:
        name = self.resolve_topic_name(topic.name)
        callback = partial(
            self._on_message,
            name,
            topic in self.topics.sensors
            and (self.options.lock_step or topic == self.topics.joint_states),
        )
        qos = topics.LATCHED if topic.qos is topics.LATCHED else QUEUE
        if topic in self.topics.sensors and self.options.hardware == "robot":
            qos = ANY_QUEUE
        return self.create_subscription(topic.type, topic.name, callback, qos, raw=True)

    def _on_message(self, name: str, stamped: bool, data: bytes) -> None:
        if data == self._last.get(name):
            return
        self._last[name] = data
        if stamped:  # The stamp follows CDR's four bytes of preamble.
            seconds, nanoseconds = struct.unpack_from("<iI", data, 4)
            self._time = seconds * SECOND + nanoseconds
        if self._bag and self._time is not None:
            self._bag.write(name, self._time, data)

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
            bag.add_topic(
                subscription.topic_name, message_type, latched=topic.qos is topics.LATCHED
            )
        for name, data in self._last.items():
            bag.write(name, self._time, data)
        self._recording.publish(String(data=folder.name))
