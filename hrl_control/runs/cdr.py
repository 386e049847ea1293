"""Serialised ROS messages, without ROS."""

import struct
from functools import cache
from typing import Any

from rosbags.typesys import Stores, get_typestore

from hrl_control.contract import SECOND
from hrl_control.errors import UserError


@cache
def typestore() -> Any:
    """The standard messages that the package uses are the same from Humble onwards."""
    return get_typestore(Stores.ROS2_JAZZY)


def decode(data: bytes, message_type: str) -> Any:
    try:
        return typestore().deserialize_cdr(data, message_type)
    except Exception:  # The generated code fails in any way on what is no such message.
        raise UserError(f"a {message_type} in the bag is damaged") from None


def doubles_of(data: bytes, count: int) -> tuple[float, ...]:
    """Return the numbers that follow a message's header, which are aligned to 8 bytes."""
    (frame_id,) = struct.unpack_from("<I", data, 12)
    return struct.unpack_from(f"<{count}d", data, 4 + (12 + frame_id + 7) // 8 * 8)


def stamp_of(data: bytes) -> int:
    """Return the stamp of a message that begins with a header, after CDR's preamble."""
    seconds, nanoseconds = struct.unpack_from("<iI", data, 4) if len(data) >= 12 else (0, 0)
    return seconds * SECOND + nanoseconds
