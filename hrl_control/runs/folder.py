"""A run's folder: creating it, reopening it and reading its configuration."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hrl_control.core.checkpoints import Checkpoints
from hrl_control.core.errors import UserError
from hrl_control.core.settings import Settings
from hrl_control.core.storage import write_atomically
from hrl_control.runs import inputs
from hrl_control.runs.consent import require_consent, trust
from hrl_control.runs.history import StoredHistory, without_history
from hrl_control.runs.options import RunOptions
from hrl_control.tasks.files import (
    CODE,
    anchored,
    parse_stored,
    put,
    read_as_written,
    task_path,
    to_yaml,
)
from hrl_control.tasks.settings import VERSION, Config
from hrl_control.tasks.task import Task

CONFIG = "config.yaml"
TASK = f"{inputs.INPUTS}/task.yaml"
"""The task file as it was when the run last started, by which later edits are told."""


def read_config(run: Path) -> Config:
    """Return it with its paths as they are stored, for a reader that runs no code."""
    if not (run / CONFIG).is_file():
        raise UserError(f"{run} is not a run: it has no {CONFIG}; name a folder made by --out")
    return read_as_written(run / CONFIG, parse_stored)


def open_config(run: Path, trust_code: bool = False) -> Config:
    """Return it ready to build its task, which runs the code that it names."""
    require_consent(run, written := read_config(run), trust_code)
    return anchored(written, run).changed({"version": VERSION})


@contextmanager
def open_run(options: RunOptions, task: Task) -> Iterator[StoredHistory]:
    """Create or reopen the run's folder, as its only user."""
    run, checkpoints = options.folder, Checkpoints(options.folder)
    policy = (
        load_policy(Path(options.policy).expanduser())
        if options.policy and not options.resume
        else {}
    )
    gathered = inputs.gather(task.config, task.robot.urdf)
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
        for learner, arrays in policy.items():
            checkpoints.save(learner, 0, arrays)
        history = StoredHistory(run, task.has_cost)
        inputs.keep(run, gathered)
        trust(inputs.digest(gathered[key]) for key in gathered.keys() & CODE)
        write_atomically(run / CONFIG, to_yaml(inputs.kept(task.config, gathered)))
        if options.task and not (source := task_path(options.task)).samefile(run / CONFIG):
            write_atomically(run / TASK, source.read_bytes())
        yield history


def load_policy(run: Path) -> dict[str, Any]:
    """Return what each learner knew after a run's last trial."""
    checkpoints = Checkpoints(run)
    if not (trial := checkpoints.latest()):
        raise UserError(f"{run} has no finished trial, so no policy; train it first")
    learners = "planner", *read_config(run).skills
    return {learner: without_history(checkpoints.load(learner, trial)) for learner in learners}


def store_section(run: Path, name: str, settings: Settings) -> None:
    """Keep a node's parameters in the run's configuration, for resuming and evaluating."""
    with _locked(Checkpoints(run).folder, wait=True):
        config = read_config(run)
        values = {f"{name}.{key}": value for key, value in settings}
        changed = put(config, {key: value for key, value in values.items() if key not in CODE})
        if changed != config:
            write_atomically(run / CONFIG, to_yaml(changed))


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
