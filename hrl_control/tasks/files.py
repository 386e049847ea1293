"""Reading a task file, and changing its values by dotted key."""

import copy
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import yaml

from hrl_control.core.errors import UserError, about, unknown
from hrl_control.core.resources import PACKAGE_SCHEME, locate, read_limited, share_folder
from hrl_control.core.yaml_text import parse_yaml
from hrl_control.tasks.settings import VERSION, Config

MAX_BYTES = 100_000
CODE = (
    "task.type",
    "task.cost",
    "hierarchy.source",
    "planner.type",
    "subgoals.skill",
    "subgoals.space",
    "simulator.engine",
)
"""The keys that may name a user's code, as file.py:name or module:name."""
FORMAT_1 = {"version": 1, "robot.physics_version": 1, "simulator.self_collision": False}


def bundled_tasks() -> dict[str, Path]:
    return {path.stem: path for path in (share_folder() / "config" / "tasks").glob("*.yaml")}


def task_path(name: str | Path) -> Path:
    """Return the file of a bundled task's name, or of a path."""
    bundled = bundled_tasks()
    if not (path := bundled.get(str(name), Path(name).expanduser())).is_file():
        raise UserError(f"{unknown('task', name, bundled)}, or give the path of a task file")
    return path


def read_task(name: str | Path) -> Config:
    return anchored(read_as_written(path := task_path(name)), path.parent)


def read_as_written(path: Path, parse: Callable[[bytes], Config] | None = None) -> Config:
    """Its paths still count from the file's folder."""
    with about(path):
        return (parse or parse_task)(read_limited(path, MAX_BYTES))


def parse_task(text: str | bytes) -> Config:
    return Config.parse(_values(text))


def parse_stored(text: str | bytes) -> Config:
    """Read the configuration of a run or a bag. One of format 1 keeps that release's physics."""
    config = Config.parse(values := _values(text))
    return config if "version" in values else put(config, FORMAT_1)


def _values(text: str | bytes) -> Any:
    values = parse_yaml(text)
    version = values.get("version") if isinstance(values, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise UserError(
            f"it has format {version}, and this release reads up to {VERSION}; upgrade hrl_control"
        )
    return values


def with_changes(config: Config, changes: Mapping[str, Any]) -> Config:
    """Return `config` with values such as {"planner.gamma": 0.6} put in, as a user typed them."""
    return anchored(put(config, changes), Path.cwd())


def put(config: Config, changes: Mapping[str, Any]) -> Config:
    values = config.model_dump()
    for key, value in changes.items():
        *sections, name = key.split(".")
        place = values
        for section in sections:
            place = place.setdefault(section, {})
            if not isinstance(place, dict):
                raise UserError(f"cannot set {key}: '{section}' is a value, not a section")
        place[name] = copy.deepcopy(value)  # A later key may change a part of it.
    return Config.parse(values)


def parse_changes(assignments: Iterable[tuple[str, str]]) -> dict[str, Any]:
    changes = {}
    for key, text in assignments:
        with about(key):
            changes[key] = parse_yaml(text)
    return changes


def to_yaml(config: Config) -> str:
    return yaml.safe_dump(config.model_dump(), sort_keys=False)


def references(config: Config) -> dict[str, str]:
    """Return the value of each key that names a file or code."""
    values = config.model_dump()
    code = {key: values[key.partition(".")[0]].get(key.partition(".")[2], "") for key in CODE}
    skills = {f"subgoals.moves.{name}.skill": m.skill for name, m in config.subgoals.moves.items()}
    model = {"simulator.model": config.simulator.model} if config.simulator.model else {}
    own = {key: name for key, name in code.items() if ":" in name}
    return {"robot.urdf": config.robot.urdf, **skills, **model, **own}


def files_of(config: Config) -> dict[str, str]:
    """Return the file that each key names, without the name of a function or class in it."""
    return {
        key: value.rpartition(":")[0] if key in CODE else value
        for key, value in references(config).items()
        if key not in CODE or ".py:" in value
    }


def with_files(config: Config, files: Mapping[str, object]) -> Config:
    """Return `config` with other files for some keys of `files_of`."""
    named = references(config)
    endings = {key: ":" + named[key].rpartition(":")[2] for key in named.keys() & CODE}
    return put(config, {key: f"{file}{endings.get(key, '')}" for key, file in files.items()})


def anchored(config: Config, folder: Path) -> Config:
    """Make every path absolute, so that the configuration works from anywhere."""
    paths = {k: name for k, name in files_of(config).items() if not name.startswith(PACKAGE_SCHEME)}
    for key, name in paths.items():
        if "\0" in name:
            raise UserError(f"{key} is not a file's name")
    return with_files(config, {k: (folder / locate(name)).resolve() for k, name in paths.items()})
