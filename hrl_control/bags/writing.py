"""Writing a rosbag2 in MCAP. A resumed run adds a file to its bag."""

import errno
import io
import os
import struct
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import yaml
from mcap.opcode import Opcode
from mcap.writer import MCAP0_MAGIC, Writer

from hrl_control.bags.decoding import typestore
from hrl_control.core.errors import UserError
from hrl_control.core.storage import write_atomically

METADATA = "metadata.yaml"
ROOT = "rosbag2_bagfile_information"
ENDING = struct.pack("<BQ4xBQ20x", Opcode.DATA_END, 4, Opcode.FOOTER, 20) + MCAP0_MAGIC
"""Of an MCAP file without a summary or checksums."""


def end_time(bag: Path) -> int:
    """Return the time of a bag's last message, or 0 if there is no bag."""
    return max(map(_end, _read_metadata(bag)["files"]), default=0)


def listed_files(bag: Path) -> list[str]:
    return [Path(name).name for name in _read_metadata(bag).get("relative_file_paths", ())]


class BagWriter:
    """Takes serialised messages. The metadata has version 8, which Humble onwards can read."""

    def __init__(self, bag: Path) -> None:
        bag.mkdir(exist_ok=True)
        self._path = bag / f"{bag.name}_{len(list(bag.glob('*.mcap')))}.mcap"
        self._earlier = _read_metadata(bag)
        self._file = _WholeFile(self._path)
        self._writer = Writer(self._file, chunk_size=2**24)
        self._writer.start(profile="ros2", library="hrl_control")
        self._types = typestore()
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

    def flush(self) -> None:
        """Leave on the disk a bag that opens, with all messages so far but no index."""
        self._writer.flush()  # type: ignore[no-untyped-call]
        self._file.commit(ENDING)
        self._write_metadata()

    def close(self) -> None:
        with closing(self._file):
            self._writer.finish()  # type: ignore[no-untyped-call]
            self._file.commit(b"")
        self._write_metadata()

    def _write_metadata(self) -> None:
        files, topics, counts = [*self._earlier["files"]], {**self._topics}, self._counts.copy()
        if self._first is not None:
            files.append({"path": self._path.name, **_span(self._first, self._last, counts)})
        for entry in self._earlier["topics_with_message_count"]:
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
        text = yaml.dump({ROOT: metadata}, Dumper=yaml.CSafeDumper, sort_keys=False)
        write_atomically(self._path.with_name(METADATA), text, durable=False)


class _WholeFile(io.BytesIO):
    """Gathers bytes, and appends them with an ending in one write, over the last ending."""

    def __init__(self, path: Path) -> None:
        self._disk, self._size = path.open("xb"), 0

    def tell(self) -> int:
        return self._size + super().tell()

    def commit(self, ending: bytes) -> None:
        handle, data = self._disk.fileno(), self.getvalue()
        try:
            if os.pwrite(handle, data + ending, self._size) < len(data + ending):
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        except OSError as error:
            with suppress(OSError):  # The last ending's place on the disk is still ours.
                os.pwrite(handle, ENDING, self._size)
                os.ftruncate(handle, self._size + len(ENDING))
            raise UserError(f"the bag {self._disk.name} ends here: {error.strerror}") from None
        self._size += len(data)
        self.seek(0)
        self.truncate()

    def close(self) -> None:
        self._disk.close()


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
