"""Many runs of a task: every combination of some values, each with several seeds."""

import itertools
import json
import math
import os
import signal
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import active_children, get_context
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple
from urllib.parse import quote

from hrl_control.core.errors import UserError
from hrl_control.core.interrupts import postponed
from hrl_control.runs import evaluation, inputs
from hrl_control.runs.assembly import build_task
from hrl_control.runs.folder import read_config
from hrl_control.runs.options import RunOptions
from hrl_control.runs.training import train
from hrl_control.tasks.files import with_changes
from hrl_control.tasks.settings import Config

MAX_RUNS = 10_000
LOSSES = 3  # of workers, with no run finished in between, after which a sweep gives up
RESULT = "result.json"

Files = dict[str, bytes]


class Protocol(NamedTuple):
    trials: int  # 0: by the task's rule
    episodes: int  # of evaluation afterwards
    perturb: bool
    robot_minutes: float = 0.0


class Job(NamedTuple):
    label: str
    folder: Path
    config: Config
    stored: Config  # as the run's folder will have it
    protocol: Protocol


def plan(
    config: Config,
    grid: Mapping[str, Sequence[object]],
    seeds: range,
    out: Path,
    protocol: Protocol,
) -> list[Job]:
    """Return every run, checked before any starts."""
    if not 0 < (count := len(seeds) * math.prod(map(len, grid.values()))) <= MAX_RUNS:
        raise UserError(f"that makes {count} runs, and a sweep has 1 to {MAX_RUNS}")
    jobs = {}
    for values in itertools.product(*grid.values()):
        changes = dict(zip(grid, values, strict=True))
        task = build_task(changed := with_changes(config, changes))
        stored = inputs.kept(changed, inputs.gather(changed, task.robot.urdf))
        label = " ".join(f"{key}={value}" for key, value in changes.items() if len(grid[key]) > 1)
        for seed in seeds:
            folder = (
                out / quote(label.replace(" ", ",") or "runs", safe="=,")[:200] / f"seed_{seed}"
            )
            configs = (each.changed({"seed": seed}) for each in (changed, stored))
            jobs[folder] = Job(label or "all", folder, next(configs), next(configs), protocol)
    if len(jobs) < count:
        raise UserError("two combinations have the same name; give each value once")
    return list(jobs.values())


def is_done(job: Job) -> bool:
    if not job.folder.exists():
        return False
    result = job.folder / RESULT
    same = result.exists() and json.loads(result.read_bytes())["protocol"] == job.protocol._asdict()
    if not same or read_config(job.folder) != job.stored:
        raise UserError(f"{job.folder} holds another run, which is never overwritten; change --out")
    return True


def run_jobs(jobs: Sequence[Job], scheduler: str = "") -> Iterator[Job]:
    """Yield each job once its folder is complete. One whose worker is lost is run again."""
    for job, files in _on_cluster(jobs, scheduler) if scheduler else _on_this_machine(jobs):
        job.folder.parent.mkdir(parents=True, exist_ok=True)
        partial = Path(mkdtemp(prefix=".partial", dir=job.folder.parent)) / "run"
        for name, content in files.items():
            (partial / name).parent.mkdir(parents=True, exist_ok=True)
            (partial / name).write_bytes(content)
        partial.rename(job.folder)
        partial.parent.rmdir()
        yield job


def perform(job: Job) -> Files:
    """Return the run's files, since a worker may have a disk of its own."""
    with TemporaryDirectory() as name:
        run, (trials, episodes, perturb, minutes) = Path(name), job.protocol
        options = RunOptions(task="", out=name, trials=trials, robot_minutes=minutes)
        history = train(build_task(job.config), options)
        result = history.summary() | {"protocol": job.protocol._asdict()}
        if episodes:
            changes = {"seed": job.config.seed + 1, **(evaluation.PERTURBED if perturb else {})}
            result["success_rate"] = (
                evaluation.evaluate(run, episodes, changes, trust_code=True).successes / episodes
            )
        (run / RESULT).write_text(json.dumps(result, indent=2) + "\n")
        return {str(p.relative_to(run)): p.read_bytes() for p in run.rglob("*") if p.is_file()}


def _on_this_machine(jobs: Sequence[Job]) -> Iterator[tuple[Job, Files]]:
    left, losses = {job.folder: job for job in jobs}, 0
    forks = get_context("forkserver")
    forks.set_forkserver_preload([__name__])
    while left:
        size, others = min(len(os.sched_getaffinity(0)), len(left)), set(active_children())
        pool = ProcessPoolExecutor(size, forks, signal.signal, (signal.SIGINT, signal.SIG_IGN))
        try:
            with postponed():  # A worker that is half started could not be ended.
                futures = {pool.submit(perform, job): job for job in left.values()}
            for future in as_completed(futures):
                files, losses = future.result(), 0
                yield left.pop(futures.pop(future).folder), files
        except BrokenProcessPool:
            if (losses := losses + 1) >= LOSSES:
                raise UserError("the workers keep dying; is the memory full?") from None
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            for worker in set(active_children()) - others if left else ():
                worker.kill()  # Or Ctrl-C would wait for its run.


def _on_cluster(jobs: Sequence[Job], scheduler: str) -> Iterator[tuple[Job, Files]]:
    try:
        import distributed  # noqa: PLC0415
    except ImportError:
        raise UserError("a cluster needs Dask: pip install 'dask[distributed]'") from None
    with distributed.Client(scheduler, timeout=10) as client:
        futures = {client.submit(perform, job, pure=False): job for job in jobs}
        for future in distributed.as_completed(list(futures)):
            yield futures.pop(future), future.result()
