"""A node's subscriptions to the robot's sensors."""

import math
import time
from collections.abc import Callable
from functools import partial

from rclpy.node import Node

from hrl_control.cdr import stamp_of
from hrl_control.contract import SECOND, Observation
from hrl_control.nodes.sensing import Sensing
from hrl_control.nodes.topics import BEST_EFFORT, RobotTopics
from hrl_control.tasks.task import Task

OBJECT_STALE = 1.0  # s; a camera is slower than the joints


class Senses:
    """Calls `on_observation` once a control tick, and knows when that has stopped."""

    def __init__(
        self,
        node: Node,
        task: Task,
        on_observation: Callable[[Observation], None] = lambda _: None,
        *,
        in_step: bool = False,
        joints_only: bool = False,
    ) -> None:
        self._node, self._on_observation = node, on_observation
        self._topics = topics = RobotTopics(task.config)
        self.patience = max(task.config.safety.stale_after, 3 * task.robot.tick / SECOND)
        self._pose_patience = self.patience if task.config.scene.map else OBJECT_STALE
        imu, thing = (None, None) if joints_only else (topics.imu, topics.object)
        self.sensing = sensing = Sensing(
            task.robot.names, task.robot.tick, imu=bool(imu), object=bool(thing), in_step=in_step
        )
        self.latest: Observation | None = None
        self.on_repeat: Callable[[int], None] = lambda _: None
        """Called with the stamp of a joint state that completed no observation."""
        self._heard = -math.inf
        adders = self._add_joints, sensing.add_imu, sensing.add_object
        for topic, add in zip((topics.joint_states, imu, thing), adders, strict=True):
            if topic:
                node.create_subscription(
                    topic.type, topic.name, partial(self._add, add), BEST_EFFORT, raw=True
                )

    @property
    def fresh(self) -> Observation | None:
        return self.latest if time.monotonic() - self._heard <= self.patience else None

    @property
    def time(self) -> int:
        """The robot's clock, as last heard."""
        return self.latest.time if self.latest else 0

    def problems(self) -> list[str]:
        if not (seen := self.fresh):
            sensor, what = self.sensing.missing()
        elif seen.object and seen.time - self.sensing.object_time > self._pose_patience * SECOND:
            sensor, what = "object", "pose"
        else:
            return []
        topic = self._node.resolve_topic_name(getattr(self._topics, sensor).name)
        return [f"no new {what} on {topic}"]

    def _add(self, add: Callable[[bytes], Observation | None], data: bytes) -> None:
        if observation := add(data):
            self.latest, self._heard = observation, time.monotonic()
            self._on_observation(observation)

    def _add_joints(self, data: bytes) -> Observation | None:
        if not (observation := self.sensing.add_joints(data)):
            self.on_repeat(stamp_of(data))
        return observation
