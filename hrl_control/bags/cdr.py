"""The control loop's messages as CDR bytes. Making Python messages of them would delay a command.

After a preamble of 4 bytes, each number is aligned to its own size.
"""

import struct
from collections.abc import Sequence
from typing import Any

from hrl_control.core.contract import SECOND

_COUNT = struct.Struct("<I")


def nanoseconds(stamp: Any) -> int:
    """Of a Time or a Duration that has been decoded."""
    return int(stamp.sec * SECOND + stamp.nanosec)


def stamp_of(data: bytes) -> int:
    """Return the stamp of a message that begins with a header."""
    seconds, rest = struct.unpack_from("<iI", data, 4) if len(data) >= 12 else (0, 0)
    return seconds * SECOND + rest


def doubles_of(data: bytes, count: int) -> tuple[float, ...]:
    """Return the numbers that follow a message's header."""
    return _doubles(data, _text(data, 12)[1], count)[0]


def frame_of(data: bytes) -> str:
    return _text(data, 12)[0].decode(errors="replace")


def joints_of(data: bytes) -> tuple[list[bytes], Sequence[float], Sequence[float], Sequence[float]]:
    """Return the names, positions, velocities and efforts of a JointState."""
    at, names = _text(data, 12)[1] + 4, []
    for _ in range(_COUNT.unpack_from(data, at - 4)[0]):
        name, at = _text(data, at)
        names.append(name)
    position, at = _doubles(data, at + 4, *_COUNT.unpack_from(data, at))
    velocity, at = _doubles(data, at + 4, *_COUNT.unpack_from(data, at))
    return names, position, velocity, _doubles(data, at + 4, *_COUNT.unpack_from(data, at))[0]


def labelled_array(label: str, values: Sequence[float]) -> bytes:
    """Return a Float64MultiArray of one dimension."""
    text, size = label.encode(), len(values)
    room = len(text) // 4 * 4 + 4
    form = f"<2I{room}s4I{room % 8 * bool(size)}x{size}d"
    return b"\0\1\0\0" + struct.pack(form, 1, len(text) + 1, text, size, size, 0, size, *values)


def _text(data: bytes, at: int) -> tuple[bytes, int]:
    """Return a string, and the place of the next 4-byte number."""
    end = at + 4 + _COUNT.unpack_from(data, at)[0]
    return data[at + 4 : end - 1], end + -end % 4


def _doubles(data: bytes, at: int, count: int) -> tuple[tuple[float, ...], int]:
    at += (at - 4) % 8 if count else 0
    return struct.unpack_from(f"<{count}d", data, at), at + 8 * count
