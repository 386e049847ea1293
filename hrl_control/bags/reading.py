"""Reading a rosbag2 from front to back, so that one without its end or its metadata opens too."""

import re
import shutil
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

import yaml
import zstandard
from mcap import records
from mcap.exceptions import McapError
from mcap.stream_reader import StreamReader

from hrl_control.bags.writing import listed_files
from hrl_control.core.errors import UserError

SUFFIXES = (".mcap", ".db3", ".mcap.zstd", ".db3.zstd")
MAX_RECORD = 2**30  # bytes
PAGE = 4096  # bytes. SQLite would fill up a page that is cut off with zeros, and read them.
DAMAGE = (McapError, sqlite3.Error, zstandard.ZstdError, struct.error, ValueError, LookupError)


class Message(NamedTuple):
    topic: str
    type: str
    time: int  # at which it was recorded
    data: bytes


class Bag:
    """A bag's folder or one of its files: MCAP or sqlite3, split or compressed."""

    def __init__(self, path: Path) -> None:
        found = sorted(path.iterdir(), key=_by_number) if path.is_dir() else [path]
        self._files = [each for each in found if each.name.endswith(SUFFIXES) and each.is_file()]
        if not self._files:
            raise UserError(
                f"not a readable rosbag2: {path} is no .mcap or .db3 file, and has none"
            )
        self.damage: list[str] = []
        """What is missing, as far as it has been read."""
        with suppress(yaml.YAMLError, LookupError, TypeError):
            lost = set(listed_files(path)) - {each.name for each in self._files}
            self.damage += [f"the file {name} is missing" for name in sorted(lost)]

    def __iter__(self) -> Iterator[Message]:
        for path in self._files:
            count = 0
            try:
                for topic, kind, time, data in _read(path):
                    packed = data.startswith(zstandard.FRAME_HEADER)  # CDR begins with a 0.
                    yield Message(topic, kind, time, zstandard.decompress(data) if packed else data)
                    count += 1
            except DAMAGE:
                if (note := f"{path.name} is cut off after {count} messages") not in self.damage:
                    self.damage.append(note)


def _by_number(path: Path) -> list[str]:
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", path.name)]


def _read(path: Path) -> Iterator[tuple[str, str, int, bytes]]:
    read = _mcap if ".mcap" in path.suffixes else _sqlite
    with ExitStack() as stack:
        packed, unit = path.suffix == ".zstd", PAGE if read is _sqlite else 1
        if packed or path.stat().st_size % unit:
            plain = stack.enter_context(NamedTemporaryFile())
            with zstandard.open(path) if packed else path.open("rb") as file:
                shutil.copyfileobj(file, plain)
            plain.truncate(plain.tell() // unit * unit)
            path = Path(plain.name)
        yield from read(path)


def _mcap(path: Path) -> Iterator[tuple[str, str, int, bytes]]:
    types, channels = {0: ""}, dict[int, tuple[str, str]]()
    with path.open("rb") as file:
        for record in StreamReader(file, validate_crcs=True, record_size_limit=MAX_RECORD).records:
            if isinstance(record, records.Message):
                topic, kind = channels[record.channel_id]
                yield topic, kind, record.log_time, record.data
            elif isinstance(record, records.Schema):
                types[record.id] = record.name
            elif isinstance(record, records.Channel):
                channels[record.id] = record.topic, types[record.schema_id]
            elif isinstance(record, records.DataEnd):
                return


def _sqlite(path: Path) -> Iterator[tuple[str, str, int, bytes]]:
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
        database.execute("PRAGMA writable_schema = ON")  # or a cut-off file gives no row at all
        yield from database.execute(
            "SELECT name, type, timestamp, data FROM messages CROSS JOIN topics "
            "ON topic_id = topics.id ORDER BY messages.id"
        )
