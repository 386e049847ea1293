"""Reading a task file, and changing its values by dotted key."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import yaml

from hrl_control.errors import UserError, unknown
from hrl_control.resources import PACKAGE_URL, locate, share_folder
from hrl_control.tasks.settings import Config

MAX_BYTES = 100_000
MAX_DEPTH = 20


def bundled_tasks() -> dict[str, Path]:
    return {path.stem: path for path in (share_folder() / "config" / "tasks").glob("*.yaml")}


def read_task(name: str | Path) -> Config:
    """Read a bundled task by name, or a task file by path."""
    bundled = bundled_tasks()
    path = bundled.get(str(name), Path(name).expanduser())
    if not path.is_file():
        raise UserError(f"{unknown('task', name, bundled)}, or give the path of a task file")
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UserError(f"larger than the limit of {MAX_BYTES} bytes")
        return _anchored(Config.parse(parse_yaml(path.read_bytes())), path.parent)
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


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


def parse_yaml(text: str | bytes) -> Any:
    try:
        return yaml.load(text, _Loader)
    except yaml.YAMLError as error:
        raise UserError(f"not valid YAML: {' '.join(str(error).split())}") from None


def _anchored(config: Config, folder: Path) -> Config:
    """Make the URDF's path absolute, so that a stored configuration works from anywhere."""
    if config.robot.urdf.startswith(PACKAGE_URL):
        return config
    urdf = str((folder / locate(config.robot.urdf)).resolve())
    return config.changed({"robot": config.robot.changed({"urdf": urdf})})


class _Loader(yaml.SafeLoader):
    """Refuses deep nesting, and a repeated key, whose first value would vanish unnoticed."""

    depth = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise UserError(f"nested more than {MAX_DEPTH} levels deep")
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node

    def compose_mapping_node(self, anchor: Any) -> Any:
        node = super().compose_mapping_node(anchor)
        seen = set()
        for key, _ in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode) or key.value == "<<":
                raise UserError(f"the key on line {line} must be a plain name")
            if key.value in seen:
                raise UserError(f"'{key.value}' is given again on line {line}; keep one")
            seen.add(key.value)
        return node
