"""`hrl sweep`."""

from argparse import Namespace

from tqdm import tqdm

from hrl_control.core.errors import about
from hrl_control.core.yaml_text import parse_yaml
from hrl_control.runs.resolving import open_task
from hrl_control.runs.sweep import Protocol, is_done, plan, run_jobs


def sweep(arguments: Namespace) -> int:
    config, grid = open_task(arguments.task, arguments.trust_code), {}
    for key, values in arguments.set:
        with about(f"--set {key}"):
            grid[key] = parse_yaml(f"[{values}]")
    first = config.seed if arguments.seed is None else arguments.seed
    episodes = arguments.episodes or 100 * arguments.perturb
    protocol = Protocol(arguments.trials or 0, episodes, arguments.perturb, arguments.robot_minutes)
    jobs = plan(config, grid, range(first, first + arguments.seeds), arguments.out, protocol)
    left = [job for job in jobs if not is_done(job)]
    finished = run_jobs(left, arguments.scheduler)
    for _ in tqdm(finished, "runs", len(jobs), initial=len(jobs) - len(left)):
        pass

    from hrl_control.runs.comparison import compare  # noqa: PLC0415

    print(compare(jobs, arguments.out))
    print(
        f"Medians, with 95 % intervals. The runs, sweep.csv and sweep.png are in {arguments.out}."
    )
    return 0
