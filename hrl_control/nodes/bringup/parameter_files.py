"""ROS parameter files, read by the rules of rcl."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from hrl_control.core.errors import UserError, about
from hrl_control.core.resources import read_limited
from hrl_control.core.yaml_text import parse_pairs

MAX_BYTES = 1_000_000
SUBSTITUTION = re.compile(r"\$\((?:[^()]|\([^()]*\))*\)")
"""Such as $(var prefix), which a launch file fills in."""
WILDCARDS = {"*": r"/\w+", "**": r"(/\w+)*"}


class Section(NamedTuple):
    node: str  # a full name, which may have wildcards
    values: dict[str, Any]  # by dotted name

    @property
    def name(self) -> str:
        return self.node.rpartition("/")[2]

    def matches(self, full_name: str) -> bool:
        """A substitution may stand for anything."""
        parts = SUBSTITUTION.sub("\0", self.node).split("/")[1:]
        pattern = "".join(WILDCARDS.get(part, re.escape(f"/{part}")) for part in parts if part)
        pattern = pattern.replace("/\0/", f"{WILDCARDS['**']}/").replace("\0", ".*")
        return bool(re.fullmatch(pattern, full_name))


def read_sections(path: Path) -> list[Section]:
    """Return them in the file's order. A key may be given again, as `/**` often is."""
    with about(path):
        return list(_sections("", parse_pairs(read_limited(path, MAX_BYTES))))


def parameters_of(full_name: str, sections: list[Section]) -> dict[str, Any]:
    """The later section wins, and not the more specific one."""
    return {k: v for each in sections if each.matches(full_name) for k, v in each.values.items()}


def full_name(namespace: str, name: str) -> str:
    return "/" + "/".join(filter(None, (namespace.strip("/"), name.strip("/"))))


def _sections(node: str, pairs: object) -> Iterator[Section]:
    if not isinstance(pairs, tuple):
        raise UserError(f"expected nodes that each have ros__parameters{node and f' under {node}'}")
    for key, value in pairs:
        if key == "ros__parameters":
            yield Section(node, dict(_flattened("", value)))
        else:
            yield from _sections(f"{node}/{str(key).strip('/')}", value)


def _flattened(prefix: str, pairs: object) -> Iterator[tuple[str, Any]]:
    for key, value in pairs if isinstance(pairs, tuple) else ():
        if isinstance(value, tuple):
            yield from _flattened(f"{prefix}{key}.", value)
        else:
            yield f"{prefix}{key}", value
