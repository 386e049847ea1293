"""Serialised ROS messages, without ROS."""

from functools import cache
from typing import Any

from rosbags.typesys import Stores, get_typestore

from hrl_control.core.errors import UserError


@cache
def typestore() -> Any:
    """The standard messages that the package uses are the same from Humble onwards."""
    return get_typestore(Stores.ROS2_JAZZY)


def decode(data: bytes, message_type: str) -> Any:
    try:
        return typestore().deserialize_cdr(data, message_type)
    except Exception:  # The generated code fails in any way on what is no such message.
        raise UserError(f"a {message_type} in the bag is damaged") from None
