"""`hrl train` and `hrl up`."""

import math
import os
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from threading import RLock
from typing import Any, Self

from tqdm import tqdm
from tqdm.contrib.logging import logging_redirect_tqdm

from hrl_control.cli.ros import require_ros
from hrl_control.core.interrupts import Interrupt
from hrl_control.nodes.bringup.network import environment
from hrl_control.runs import training
from hrl_control.runs.assembly import build_task
from hrl_control.runs.history import History
from hrl_control.runs.options import RunOptions
from hrl_control.runs.resolving import resolve
from hrl_control.simulation.display import require_display
from hrl_control.tasks.files import parse_changes
from hrl_control.tasks.settings import TrialSettings

tqdm.set_lock(RLock())  # Its own lock would start a helper process.


def train(arguments: Namespace) -> int:
    return _learn(arguments, training.train)


def up(arguments: Namespace) -> int:
    require_ros()
    from hrl_control.nodes.bringup.graph import run_graph  # noqa: PLC0415

    if arguments.gui and arguments.hardware == "simulator":
        require_display()  # before any node has made the run's folder
    os.environ.update(environment(arguments.hardware, arguments.network))
    return _learn(arguments, partial(run_graph, namespace=arguments.namespace))


def _learn(arguments: Namespace, run: Callable[..., History]) -> int:
    given = vars(arguments).items()
    options = RunOptions.parse(
        {
            name: value
            for name, value in given
            if name in RunOptions.model_fields and value is not None
        }
    )
    task = build_task(resolve(options, parse_changes(arguments.set)))
    interrupt, rule = Interrupt(), task.config.trials
    with _Progress(options, rule) as show, logging_redirect_tqdm():
        history = run(task, options, show, interrupt)

    print(f"{history.describe()} The run is in {options.out}.")
    if interrupt.status or not history.is_over(rule, options.trials, options.robot_minutes):
        print("Interrupted. Every finished trial is kept; add --resume to go on.")
    elif not (options.trials or options.robot_minutes) and history.passed < rule.streak:
        print("Not solved within trials.limit; raise it with --set and add --resume to go on.")
    return interrupt.status


class _Progress:
    """A bar of whatever ends the run: robot time, trials or successes. It appears with trial 1."""

    def __init__(self, options: RunOptions, rule: TrialSettings) -> None:
        self._options, self._rule = options, rule
        self._bar: Any = None
        self._best = 0.0

    def __call__(self, history: History) -> None:
        name, count, total = self._measure(history)
        if self._bar is None:
            self._bar = tqdm(
                desc=name,
                total=total,
                bar_format="{desc} {n}/{total} |{bar:20}| {elapsed}{postfix}",
                miniters=0,
                mininterval=0.2,
            )
        self._best, cost = max(self._best, history.trials[-1].progress), history.trials[-1].cost
        score = f"best progress {self._best:.0%}" if cost is None else f"cost {cost:.3g}"
        text = f"trial {len(history.trials)}, {history.seconds:.0f} robot s, {score}"
        self._bar.set_postfix_str(text, refresh=False)
        self._bar.update(min(count, total) - self._bar.n)

    def _measure(self, history: History) -> tuple[str, int, int]:
        options, rule = self._options, self._rule
        if options.robot_minutes:
            return "robot s", math.ceil(history.seconds), math.ceil(60 * options.robot_minutes)
        if trials := options.trials or rule.minimum:
            return "trials", len(history.trials), trials
        wanted = max(rule.successes, rule.streak)
        return "successes", min(history.successes, wanted) + history.passed, wanted + rule.streak

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()
