"""A bag's messages by their part in a run, on the robot's clock."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from hrl_control.bags.cdr import stamp_of
from hrl_control.bags.decoding import decode
from hrl_control.bags.demonstrations import JOINT_STATE, joint_topic
from hrl_control.bags.reading import Bag
from hrl_control.core.contract import SECOND
from hrl_control.core.errors import UserError
from hrl_control.tasks.files import parse_stored
from hrl_control.tasks.topics import command_topic

PREVIEW = 20_000  # messages in which the joints and the run's configuration must show
TEXT, STATUS = "std_msgs/msg/String", "diagnostic_msgs/msg/DiagnosticArray"
TYPES = {
    "joints": JOINT_STATE,
    "imu": "sensor_msgs/msg/Imu",
    "object": "geometry_msgs/msg/PoseStamped",
    "array": "std_msgs/msg/Float64MultiArray",
    "trajectory": "trajectory_msgs/msg/JointTrajectory",
}
STATUSES = {
    "hrl/trial": "trials",
    "hrl/subgoal": "subgoals",
    "hrl/outcome": "outcomes",
    "hrl/learning": "learning",
    "hrl/parameters": "parameters",
    "hrl/safety": "safety",
    "diagnostics": "diagnostics",
}


class Recording:
    """Yields each message's part, its seconds from the first joint state, and its bytes.

    The clock is the stamp of the latest joint state, whatever clock the recorder had.
    """

    def __init__(self, path: Path, topic: str = "") -> None:
        self.bag = Bag(path)
        first = list(
            islice((m for m in self.bag if m.type in (TEXT, STATUS, JOINT_STATE)), PREVIEW)
        )
        if not first and self.bag.damage:
            raise UserError(f"{path} holds nothing to show: {self.bag.damage[0]}")
        texts = {each.topic: each.data for each in first if each.type == TEXT}
        states = [each for each in first if each.type == JOINT_STATE]
        topic = joint_topic(topic, {each.topic for each in states})
        spaces = [name.removesuffix("hrl/run") for name in texts if name.endswith("/hrl/run")]
        own = max((each for each in spaces if topic.startswith(each)), key=len, default=None)
        self._space = own or (spaces[0] if len(spaces) == 1 else topic.rpartition("/")[0] + "/")

        def text(name: str) -> str:
            return decode(data, TEXT).data if (data := texts.get(self._full(name))) else ""

        self.description, run = text("robot_description"), text("hrl/run")
        self.config = parse_stored(run) if run else None
        self._parts = {(self._full(name), STATUS): part for name, part in STATUSES.items()}
        self._parts[topic, JOINT_STATE] = "joints"
        if config := self.config:
            commands = dict.fromkeys(("array", "trajectory"), command_topic(config))
            names = {"imu": config.topics.imu, "object": config.topics.object, **commands}
            self._parts |= {(self._full(name), TYPES[part]): part for part, name in names.items()}

        chosen = [each.data for each in states if each.topic == topic][:1000]
        self._stamped = bool(config) or any(map(stamp_of, chosen))
        self.groups = list(dict.fromkeys(tuple(decode(data, JOINT_STATE).name) for data in chosen))
        """The joints of each kind of joint state message."""
        started = [each.data for each in first if each.topic == self._full("hrl/subgoal")][:100]
        keys = (pair.key for data in started for pair in decode(data, STATUS).status[0].values)
        targets = [key.removeprefix("target/") for key in keys if key.startswith("target/")]
        self.joints = list(dict.fromkeys(targets or (n for names in self.groups for n in names)))
        """Those that the run commands, in order, or else all."""
        self._origin: int | None = None

    def __iter__(self) -> Iterator[tuple[str, float, bytes]]:
        self._origin, now, parts = None, 0.0, self._parts
        for topic, kind, recorded, data in self.bag:
            if (part := parts.get((topic, kind))) == "joints":
                stamp = stamp_of(data) if self._stamped else recorded
                if self._origin is None or self.seconds(stamp) < now - 1:  # The clock was set back.
                    self._origin = stamp - round(now * SECOND)
                now = max(now, self.seconds(stamp))
            if part:
                yield part, now, data

    def seconds(self, stamp: int) -> float:
        return 0.0 if self._origin is None else (stamp - self._origin) / SECOND

    def decode(self, part: str, data: bytes) -> Any:
        return decode(data, TYPES.get(part, STATUS))

    def _full(self, name: str) -> str:
        return name if name.startswith("/") else self._space + name
