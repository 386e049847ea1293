"""Deciding a run's configuration from its task file, a stored run and the user's changes."""

import logging
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from hrl_control.core.errors import UserError
from hrl_control.runs.fit import require_fit
from hrl_control.runs.folder import CONFIG, TASK, open_config
from hrl_control.runs.inputs import outdated
from hrl_control.runs.options import RunOptions
from hrl_control.tasks.files import (
    FORMAT_1,
    anchored,
    files_of,
    put,
    read_as_written,
    read_task,
    task_path,
    with_changes,
)
from hrl_control.tasks.settings import LEARNERS, Config

FROZEN = {f"{learner}.learn": False for learner in LEARNERS}
RE_EXPLORATION = "controller.review_noise", "planner.review_temperature"
LEARNED = ("task", "subgoals", "hierarchy", *LEARNERS)
"""The sections that a policy takes along to another run."""

logger = logging.getLogger(__name__)

type Place = tuple[str, ...]


def open_task(name: str, trust_code: bool = False) -> Config:
    """A run's own config.yaml may serve as a task file."""
    path = task_path(name)
    return open_config(path.parent, trust_code) if _is_stored(path) else read_task(path)


def _is_stored(path: Path) -> bool:
    return path.name == CONFIG and path.with_name("checkpoint").is_dir()


def resolve(options: RunOptions, changes: Mapping[str, Any]) -> Config:
    """A stored run is followed by the edits to its task file since, and then by `changes`."""
    config = _resolve(options, changes)
    if options.hardware != "robot" or config.safety.re_exploration:
        return config
    # Only these keys' own changes ask for it. The nodes that join the run must know of that.
    asked = not changes.keys().isdisjoint(RE_EXPLORATION)
    calm = {key: 0 for key in RE_EXPLORATION if key not in changes}
    return put(config, calm | {"safety.re_exploration": asked})


def _resolve(options: RunOptions, changes: Mapping[str, Any]) -> Config:
    given = open_task(options.task, options.trust_code)
    if options.seed >= 0:
        changes = {**changes, "seed": options.seed}
    if not options.resume and not options.policy:
        return with_changes(given, changes)

    run = options.folder if options.resume else Path(options.policy).expanduser()
    edited = stored = open_config(run, options.trust_code)
    sections = tuple(Config.model_fields) if options.resume else LEARNED
    if not _is_stored(path := task_path(options.task)) and (run / TASK).exists():
        edited = _with_edits(stored, read_as_written(run / TASK), path)
    elif _kind(given) != _kind(stored):
        raise UserError(f"{run} is a run of {stored.task.type}, not of {given.task.type}")
    elif names := _differing(stored, given, sections) - changes.keys():
        _warn_of(run, names)  # Nothing tells an edit from --set or a live change.

    if options.resume:
        config = with_changes(edited, changes)
        if config.seed != stored.seed:
            raise UserError(f"{run} has seed {stored.seed}, and resuming cannot change it")
        if config.robot.xacro_arguments != stored.robot.xacro_arguments:  # The copy is expanded.
            config = with_changes(put(config, {"robot.urdf": given.robot.urdf}), changes)
    else:
        learned = {name: getattr(edited, name) for name in sections}
        learning = dict.fromkeys(FROZEN, options.keep_learning)
        config = with_changes(given.changed(learned), {**learning, **changes})
    require_fit(run, stored, config)
    if names := outdated(config, given):
        _warn_of(run, names)
    return config


def _kind(config: Config) -> str:
    return config.task.type.rpartition(":")[2]


def _warn_of(run: Path, keys: set[str]) -> None:
    logger.warning(
        "%s keeps its own %s. To take the task file's, give them with --set.",
        *(run, ", ".join(sorted(keys))),
    )


def _differing(stored: Config, given: Config, sections: tuple[str, ...]) -> set[str]:
    places = _differences(stored.model_dump(), given.model_dump())
    keys = {".".join(place) for place in places if place[0] in sections}
    return keys - {"seed", "robot.fixed_base", *FORMAT_1, *files_of(given)}


def _with_edits(stored: Config, then: Config, path: Path) -> Config:
    """Return `stored` with what differs between a task file as it was `then` and as it is now."""
    now = read_as_written(path)
    if _kind(now) not in (_kind(then), _kind(stored)):
        raise UserError(f"the stored run is one of {stored.task.type}, not of {now.task.type}")
    values, edited = stored.model_dump(), anchored(now, path.parent).model_dump()
    for place in _differences(then.model_dump(), now.model_dump()):
        _copy(edited, values, place)
    return Config.parse(values)


def _differences(one: Any, other: Any, place: Place = ()) -> Iterator[Place]:
    """A mapping whose keys differ, even in their order, counts as a whole."""
    if isinstance(one, dict) and isinstance(other, dict) and list(one) == list(other):
        for key in one:
            yield from _differences(one[key], other[key], (*place, key))
    elif one != other or isinstance(one, dict):
        yield place


def _copy(source: Any, target: Any, place: Place) -> None:
    key, *rest = place
    if rest and isinstance(target.get(key), dict) and rest[0] in target[key]:
        _copy(source[key], target[key], tuple(rest))
    else:
        target[key] = source[key]
