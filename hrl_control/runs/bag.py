"""Writing a rosbag2 in MCAP. A resumed run adds a file to its bag."""

from collections import Counter
from pathlib import Path
from typing import Any

import yaml
from mcap.writer import Writer
from rosbags.typesys import Stores, get_typestore

from hrl_control.storage import write_atomically

METADATA = "metadata.yaml"
ROOT = "rosbag2_bagfile_information"


def end_time(bag: Path) -> int:
    """Return the time of a bag's last message, or 0 if there is no bag."""
    return max(map(_end, _read_metadata(bag)["files"]), default=0)


class BagWriter:
    """Takes serialised messages. The metadata has version 8, which Humble onwards can read."""

    def __init__(self, bag: Path) -> None:
        bag.mkdir(exist_ok=True)
        self._path = bag / f"{bag.name}_{len(list(bag.glob('*.mcap')))}.mcap"
        self._file = self._path.open("xb")
        self._writer = Writer(self._file)
        self._writer.start(profile="ros2", library="hrl_control")
        self._types = get_typestore(Stores.ROS2_JAZZY)
        self._schemas: dict[str, int] = {}
        self._channels: dict[str, int] = {}
        self._topics: dict[str, dict[str, str]] = {}
        self._counts: Counter[str] = Counter()
        self._first: int | None = None
        self._last = 0

    def add_topic(self, topic: str, message_type: str, *, latched: bool) -> None:
        if message_type not in self._schemas:
            definition, _ = self._types.generate_msgdef(message_type, ros_version=2)
            self._schemas[message_type] = self._writer.register_schema(
                message_type, "ros2msg", definition.encode()
            )
        qos, digest = _qos(latched), self._types.hash_rihs01(message_type)
        self._channels[topic] = self._writer.register_channel(
            topic,
            "cdr",
            self._schemas[message_type],
            {"offered_qos_profiles": qos, "topic_type_hash": digest},
        )
        self._topics[topic] = {
            "name": topic,
            "type": message_type,
            "serialization_format": "cdr",
            "offered_qos_profiles": qos,
            "type_description_hash": digest,
        }

    def write(self, topic: str, time: int, data: bytes) -> None:
        self._writer.add_message(self._channels[topic], time, data, time)
        self._counts[topic] += 1
        self._first = time if self._first is None else min(self._first, time)
        self._last = max(self._last, time)

    def close(self) -> None:
        self._writer.finish()  # type: ignore[no-untyped-call]
        self._file.close()
        bag = self._path.parent
        earlier = _read_metadata(bag)
        files, topics, counts = earlier["files"], self._topics, self._counts
        if self._first is not None:
            files.append({"path": self._path.name, **_span(self._first, self._last, counts)})
        for entry in earlier["topics_with_message_count"]:
            name = entry["topic_metadata"]["name"]
            topics.setdefault(name, entry["topic_metadata"])
            counts[name] += entry["message_count"]
        start = min(map(_start, files), default=0)
        metadata = {
            "version": 8,
            "storage_identifier": "mcap",
            **_span(start, max(map(_end, files), default=0), counts),
            "topics_with_message_count": [
                {"topic_metadata": topic, "message_count": counts[name]}
                for name, topic in topics.items()
            ],
            "compression_format": "",
            "compression_mode": "",
            "relative_file_paths": [file["path"] for file in files],
            "files": files,
            "custom_data": {},
            "ros_distro": "jazzy",
        }
        write_atomically(bag / METADATA, yaml.safe_dump({ROOT: metadata}, sort_keys=False))


def _read_metadata(bag: Path) -> Any:
    if not (bag / METADATA).exists():
        return {"files": [], "topics_with_message_count": []}
    return yaml.safe_load((bag / METADATA).read_bytes())[ROOT]


def _span(start: int, end: int, counts: Counter[str]) -> dict[str, Any]:
    return {
        "starting_time": {"nanoseconds_since_epoch": start},
        "duration": {"nanoseconds": end - start},
        "message_count": counts.total(),
    }


def _start(file: Any) -> int:
    return int(file["starting_time"]["nanoseconds_since_epoch"])


def _end(file: Any) -> int:
    return _start(file) + int(file["duration"]["nanoseconds"])


def _qos(latched: bool) -> str:
    """Return a reliable QoS profile, with the enumerations of rmw/types.h."""
    periods = ("deadline", "lifespan", "liveliness_lease_duration")
    profile = {
        "history": 1,
        "depth": 10,
        "reliability": 1,
        "durability": 1 if latched else 2,
        "liveliness": 1,
        "avoid_ros_namespace_conventions": False,
        **{name: {"sec": 9223372036, "nsec": 854775807} for name in periods},
    }
    return yaml.safe_dump([profile])
