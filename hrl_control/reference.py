"""The page docs/parameters.md, written from the declarations."""

import json
from collections import defaultdict
from typing import Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from hrl_control.core.settings import Settings, is_live, range_text, unit_of
from hrl_control.runs.options import LaunchOptions
from hrl_control.tasks.rules import TASK_SETTINGS, TaskSettings
from hrl_control.tasks.settings import Config

INTRODUCTION = """# Parameters

A task file has the sections below. `--set section.key=value` changes a key for one run.
A node takes the keys of the section with its own name as ROS parameters. Those marked live
change while it runs, from its next tick, and are stored with the run.

`make docs` writes this page from the declarations in the source.
"""


def reference() -> str:
    return "\n".join(
        [INTRODUCTION, *_tables("", Config), *_tables("Launch arguments", LaunchOptions)]
    )


def _tables(title: str, settings: type[Settings]) -> list[str]:
    rows, below = defaultdict[str, list[str]](list, {"": []}), []
    for name, field in settings.model_fields.items():
        key = f"{title}.{name}".lstrip(".")
        if field.description:
            owners = (
                each for each in settings.__bases__ if name in getattr(each, "model_fields", ())
            )
            rows[next((vars(each).get("owner", "") for each in owners), "")].append(
                _row(name, field)
            )
        for kind in (field.annotation, *get_args(field.annotation)):
            if kind is TaskSettings:
                below += _task_tables()
            elif isinstance(kind, type) and issubclass(kind, Settings):
                below += _tables(key + ".NAME" * (get_origin(field.annotation) is dict), kind)
    header = ["| key | default | range | unit | live | meaning |", "|" + " --- |" * 6]
    lines = []
    for owner, table in rows.items():
        heading = f"### The keys {owner}" if owner else f"## {title or 'Top level'}"
        lines += [heading + "\n", *header, *table, ""] if table else []
    return lines + below


def _task_tables() -> list[str]:
    lines = []
    for settings in dict.fromkeys(TASK_SETTINGS.values()):
        types = [name for name, each in TASK_SETTINGS.items() if each is settings]
        lines += _tables(f"task, of type {' or '.join(types)}", settings)
    return lines


def _row(name: str, field: FieldInfo) -> str:
    default = "required" if field.is_required() else f"`{json.dumps(field.default)}`"
    choices = get_args(field.annotation) if get_origin(field.annotation) is Literal else ()
    meaning = str(field.description).replace("|", "\\|")
    cells = [f"`{name}`", default, ", ".join(choices) or range_text(field), unit_of(field)]
    return f"| {' | '.join([*cells, 'yes' * is_live(field), meaning])} |"


if __name__ == "__main__":
    print(reference(), end="")
