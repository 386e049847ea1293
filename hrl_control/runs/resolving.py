"""Deciding a run's configuration from its task file, a stored run and the user's changes."""

import logging
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from hrl_control.errors import UserError
from hrl_control.runs.fit import require_fit
from hrl_control.runs.folder import CONFIG, TASK, open_config
from hrl_control.runs.options import RunOptions
from hrl_control.tasks.files import (
    files_of,
    read_as_written,
    read_task,
    task_path,
    with_changes,
)
from hrl_control.tasks.settings import LEARNERS, Config

FROZEN = {f"{learner}.learn": False for learner in LEARNERS}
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
    config = open_task(options.task, options.trust_code)
    if options.seed >= 0:
        changes = {**changes, "seed": options.seed}
    if not options.resume and not options.policy:
        return with_changes(config, changes)

    run = options.folder if options.resume else Path(options.policy).expanduser()
    stored = open_config(run, options.trust_code)
    path = task_path(options.task)
    written = None if _is_stored(path) else read_as_written(path)
    edited = _edited(run, stored, written, config, options.resume)
    if options.resume:
        config = with_changes(edited, changes)
        if config.seed != stored.seed:
            raise UserError(f"{run} has seed {stored.seed}, and resuming cannot change it")
    else:
        learned = {name: getattr(edited, name) for name in LEARNED}
        learning = dict.fromkeys(FROZEN, options.keep_learning)
        config = with_changes(config.changed(learned), {**learning, **changes})
    require_fit(run, stored, config)
    return config


def _edited(
    run: Path, stored: Config, written: Config | None, config: Config, resume: bool
) -> Config:
    """Return `stored` with what differs between the task file then and now."""
    then = read_as_written(run / TASK) if written and (run / TASK).exists() else None
    if (then or stored).task.type != (written if then and written else config).task.type:
        raise UserError(f"{run} is a run of {stored.task.type}, not of {config.task.type}")
    values, now = stored.model_dump(), config.model_dump()
    if not (then and written):  # Format 1 cannot tell an edit from --set or a live change.
        places = list(_differences(values, now)) if written else []
        names = {".".join(place) for place in places if resume or place[0] in LEARNED}
        own = {"version", "robot.physics_version", "robot.fixed_base", "simulator.self_collision"}
        if names := names - own - files_of(config).keys():
            logger.warning(
                "%s keeps its own %s. To take the task file's, give them with --set.",
                *(run, ", ".join(sorted(names))),
            )
        return stored
    places = list(_differences(then.model_dump(), written.model_dump()))
    if any(place[:2] in (("robot", "urdf"), ("robot", "xacro_arguments")) for place in places):
        places += [("robot", "urdf"), ("robot", "xacro_arguments")]  # The copy is already expanded.
    for place in places:
        _copy(now, values, place)
    return Config.parse(values)


def _differences(one: Any, other: Any, place: Place = ()) -> Iterator[Place]:
    """The order of the moves has a meaning, so a mapping whose keys differ counts as a whole."""
    if isinstance(one, dict) and isinstance(other, dict) and list(one) == list(other):
        for key in one:
            yield from _differences(one[key], other[key], (*place, key))
    elif one != other or place == ("subgoals", "moves"):
        yield place


def _copy(source: Any, target: Any, place: Place) -> None:
    key, *rest = place
    if rest and isinstance(target.get(key), dict) and rest[0] in target[key]:
        _copy(source[key], target[key], tuple(rest))
    else:
        target[key] = source[key]
