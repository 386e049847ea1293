"""Reading a task file, and changing its values by dotted key."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import yaml

from hrl_control.errors import UserError, about, unknown
from hrl_control.resources import PACKAGE_SCHEME, locate, read_limited, share_folder
from hrl_control.tasks.settings import Config
from hrl_control.yaml_text import parse_yaml

MAX_BYTES = 100_000


def bundled_tasks() -> dict[str, Path]:
    return {path.stem: path for path in (share_folder() / "config" / "tasks").glob("*.yaml")}


def read_task(name: str | Path) -> Config:
    """Read a bundled task by name, or a task file by path."""
    bundled = bundled_tasks()
    path = bundled.get(str(name), Path(name).expanduser())
    if not path.is_file():
        raise UserError(f"{unknown('task', name, bundled)}, or give the path of a task file")
    with about(path):
        return _anchored(Config.parse(parse_yaml(read_limited(path, MAX_BYTES))), path.parent)


def with_changes(config: Config, changes: Mapping[str, Any]) -> Config:
    """Return `config` with values such as {"planner.gamma": 0.6} put in."""
    values = config.model_dump()
    for key, value in changes.items():
        *sections, name = key.split(".")
        place = values
        for section in sections:
            place = place.setdefault(section, {})
            if not isinstance(place, dict):
                raise UserError(f"cannot set {key}: '{section}' is a value, not a section")
        place[name] = value
    return _anchored(Config.parse(values), Path.cwd())


def parse_changes(assignments: Iterable[tuple[str, str]]) -> dict[str, Any]:
    return {key: parse_yaml(text) for key, text in assignments}


def to_yaml(config: Config) -> str:
    return yaml.safe_dump(config.model_dump(), sort_keys=False)


def _anchored(config: Config, folder: Path) -> Config:
    """Make every path absolute, so that a stored configuration works from anywhere."""

    def anchor(section: dict[str, Any], key: str) -> None:
        if not section[key].startswith(PACKAGE_SCHEME):
            section[key] = str((folder / locate(section[key])).resolve())

    values = config.model_dump()
    anchor(values["robot"], "urdf")
    for move in values["subgoals"]["moves"].values():
        anchor(move, "skill")
    for section in (values["task"], values["hierarchy"]):
        for key, value in section.items():
            if isinstance(value, str) and ".py:" in value:
                anchor(section, key)
    return Config.parse(values)
