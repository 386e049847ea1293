"""A run's folder: deciding its configuration, and creating or reopening it."""

import fcntl
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hrl_control.errors import UserError
from hrl_control.runs.checkpoints import Checkpoints
from hrl_control.runs.history import StoredHistory, without_history
from hrl_control.runs.options import RunOptions
from hrl_control.settings import Settings, is_live
from hrl_control.storage import write_atomically
from hrl_control.tasks.files import read_task, to_yaml, with_changes
from hrl_control.tasks.settings import Config
from hrl_control.tasks.task import Task

CONFIG = "config.yaml"
LEARNERS = ("planner", "controller", "dmp_executor")
FROZEN = {f"{learner}.learn": False for learner in LEARNERS}


def read_config(run: Path) -> Config:
    if not (run / CONFIG).is_file():
        raise UserError(f"{run} is not a run: it has no {CONFIG}; name a folder made by --out")
    return read_task(run / CONFIG)


def resolve(options: RunOptions, changes: Mapping[str, Any]) -> Config:
    """Return the configuration of a run: a task file's or a stored one, then `changes`."""
    config = read_task(options.task)
    if options.seed >= 0:
        changes = {**changes, "seed": options.seed}
    if not options.resume and not options.policy:
        return with_changes(config, changes)

    source = options.folder if options.resume else Path(options.policy).expanduser()
    stored = read_config(source)
    if stored.task.type != config.task.type:
        raise UserError(f"{source} is a run of {stored.task.type}, not of {config.task.type}")
    if options.resume:
        config = with_changes(stored, changes)
        if config.seed != stored.seed:
            raise UserError(f"{source} has seed {stored.seed}, and resuming cannot change it")
    else:
        sections = "task", "subgoals", "hierarchy", *LEARNERS
        learned = {name: getattr(stored, name) for name in sections}
        learning = dict.fromkeys(FROZEN, options.keep_learning)
        config = with_changes(config.changed(learned), {**learning, **changes})
    before, after = _structure(stored), _structure(config)
    for key, value in before.items():
        if after[key] != value:
            raise UserError(
                f"{source} was learned with {key} = {value}, not {after[key]}; "
                "keep that value or start a new run"
            )
    return config


@contextmanager
def open_run(options: RunOptions, task: Task) -> Iterator[StoredHistory]:
    """Create or reopen the run's folder, as its only user."""
    run, checkpoints = options.folder, Checkpoints(options.folder)
    policy = load_policy(Path(options.policy).expanduser()) if options.policy else {}
    run.mkdir(parents=True, exist_ok=True)
    with _locked(run, wait=False):
        if not options.resume and any(run.iterdir()):
            raise UserError(
                f"{run} is not empty, and a run is never overwritten; "
                "choose another folder, or resume the run in it"
            )
        if options.trials and options.trials < (done := checkpoints.latest()):
            raise UserError(
                f"{run} already has {done} trials; the number of trials counts all of a run's, "
                f"so it cannot be {options.trials}"
            )
        checkpoints.folder.mkdir(exist_ok=True)
        if not options.resume:
            for learner, arrays in policy.items():
                checkpoints.save(learner, 0, arrays)
        history = StoredHistory(run, task.has_cost)
        write_atomically(run / CONFIG, to_yaml(task.config))
        yield history


def load_policy(run: Path) -> dict[str, Any]:
    """Return what each learner knew after a run's last trial."""
    checkpoints = Checkpoints(run)
    if not (trial := checkpoints.latest()):
        raise UserError(f"{run} has no finished trial, so no policy; train it first")
    learners = "planner", read_config(run).skill
    return {learner: without_history(checkpoints.load(learner, trial)) for learner in learners}


def store_section(run: Path, name: str, settings: Settings) -> None:
    """Keep a node's parameters in the run's configuration, for resuming and evaluating."""
    with _locked(Checkpoints(run).folder, wait=True):
        config = read_config(run)
        if getattr(config, name) != settings:
            write_atomically(run / CONFIG, to_yaml(config.changed({name: settings})))


def _structure(config: Config) -> dict[str, Any]:
    """Return the values that give stored arrays their meaning."""
    values = config.model_dump()
    keys = [("robot", "joints"), ("robot", "command_interface"), ("subgoals", "grid")]
    keys += [("subgoals", "skill"), ("subgoals", "moves"), ("scene", "map")]
    keys += [("hierarchy", name) for name in values["hierarchy"]]
    keys += [("task", name) for name in values["task"] if name == "type" or "cell" in name]
    for learner in LEARNERS:
        fields = type(getattr(config, learner)).model_fields
        keys += [(learner, name) for name, field in fields.items() if not is_live(field)]
    return {f"{section}.{name}": values[section][name] for section, name in keys}


@contextmanager
def _locked(folder: Path, *, wait: bool) -> Iterator[None]:
    handle = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except BlockingIOError:
            raise UserError(f"another process is using the run {folder}; stop it first") from None
        yield
    finally:
        os.close(handle)
