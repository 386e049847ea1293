"""A node's subscriptions to the robot's sensors."""

import math
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from rclpy.node import Node

from hrl_control.bags.cdr import joints_of, stamp_of
from hrl_control.core.contract import SECOND, Observation, Vector
from hrl_control.nodes.io.observations import Observations
from hrl_control.nodes.io.topics import BEST_EFFORT, RobotTopics, with_info
from hrl_control.safety.liveness import SILENCE, patience_of
from hrl_control.safety.sources import Sources
from hrl_control.tasks.task import Task

OBJECT_STALE = 1.0  # s; a camera is slower than the joints
MAP_FRAMES = "map", "odom", "world"


class Subscriptions:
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
        self._patience = patience_of(task.robot, task.config.safety)
        pose = self._patience if task.config.scene.map else OBJECT_STALE
        self._slower = {"object": ("pose", pose), "wrench": ("wrench", SILENCE)}
        imu, thing = (None, None) if joints_only else (topics.imu, topics.object)
        feels = topics.wrench in topics.sensors and not joints_only
        wrench = topics.wrench if feels or not (joints_only or in_step) else None
        self._observations = observations = Observations(
            task.robot.names,
            task.robot.tick,
            imu=bool(imu),
            wrench=feels,
            frames=_frames(task) if thing else None,
            in_step=in_step,
        )
        self.latest: Observation | None = None
        self.on_repeat: Callable[[int], None] = lambda _: None
        """Called with the stamp of a joint state that completed no observation."""
        self._heard, self._sources, self._shared = -math.inf, Sources(task.robot.names), False
        states = topics.joint_states
        self._states = node.create_subscription(
            states.type, states.name, with_info(self._on_joints), BEST_EFFORT, raw=True
        )
        adders = observations.add_imu, observations.add_object, observations.add_wrench
        for topic, add in zip((imu, thing, wrench), adders, strict=True):
            if topic:
                node.create_subscription(
                    topic.type, topic.name, partial(self._add, add), BEST_EFFORT, raw=True
                )

    @property
    def time(self) -> int:
        """The robot's clock, as last heard."""
        return self.latest.time if self.latest else 0

    def problems(self) -> list[str]:
        now, seen, stamps = time.monotonic(), self.latest, self._observations.stamps
        if not seen or now - self._heard > self._patience:
            return [self._lack(*self._observations.missing())]
        found = [
            self._lack(sensor, what)
            for sensor, (what, patience) in self._slower.items()
            if seen.time - stamps.get(sensor, seen.time) > patience * SECOND
            or (sensor not in stamps and self._observations.refusals.get(sensor))
        ]
        self._shared = self._states.get_publisher_count() > 1
        if self._shared and (joints := self._sources.contested(now)):
            topic = self._states.topic_name
            found.append(f"two nodes publish '{"', '".join(joints)}' on {topic}; stop one")
        return found

    def _lack(self, sensor: str, what: str) -> str:
        topic = self._node.resolve_topic_name(getattr(self._topics, sensor).name)
        if refusal := self._observations.refusals.get(sensor):
            return f"{topic} is refused: {refusal}"
        return f"no new {what} on {topic}"

    def _add(self, add: Callable[[bytes], Observation | None], data: bytes) -> bool:
        if observation := add(data):
            self.latest, self._heard = observation, time.monotonic()
            self._on_observation(observation)
        return bool(observation)

    def _on_joints(self, data: bytes, info: Any) -> None:
        if not self._add(self._observations.add_joints, data):
            self.on_repeat(stamp_of(data))
        if self._shared:
            number = info["publication_sequence_number"] or stamp_of(data)
            self._sources.hear(joints_of(data)[0], number, time.monotonic())


def _frames(task: Task) -> dict[str, Vector | None]:
    """Return those in which a pose may come, each with its place in the root's."""
    urdf = task.robot.urdf
    if task.config.scene.map:
        return dict.fromkeys((*MAP_FRAMES, urdf.root))
    placed = {urdf.root: np.eye(4)}
    for joint in urdf.joints:
        if urdf.bodies[joint.child] == urdf.root:
            placed[joint.child] = placed[joint.parent] @ joint.origin
    return {**placed, urdf.root: None}
