"""What several test files need."""

import csv
import html
import json
import re
import shutil
import signal
import subprocess
import time
from itertools import count, repeat
from pathlib import Path

import numpy as np
import pytest

from hrl_control.cli.main import main
from hrl_control.core.contract import SECOND, Ending, Outcome, Phase
from hrl_control.runs.assembly import build_task
from hrl_control.runs.direct import run_directly
from hrl_control.runs.history import History
from hrl_control.runs.options import RunOptions
from hrl_control.runs.supervisor import Supervisor
from hrl_control.runs.training import simulate
from hrl_control.scenes.floor_plan import neighbours
from hrl_control.skills.runner import SkillRunner
from hrl_control.tasks.files import read_task, with_changes

ROOT = Path(__file__).parents[1]


def hrl(*arguments):
    """Run the command in this process, and give the signal handlers back."""
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        return main(list(map(str, arguments)))
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def wait_until(condition, seconds=60, meanwhile=lambda: time.sleep(0.02)):
    end = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < end, "timed out"
        meanwhile()
    return result


def trials_of(run):
    path = run / "trials.csv"
    return list(csv.DictReader(path.read_text().splitlines())) if path.exists() else []


def task_of(name="standup", changes=None):
    return build_task(with_changes(read_task(name), changes or {}))


def world_of(task):
    return simulate(task, RunOptions())


def learn(task, trials=0, choose=None, watch=None):
    """Run trials in memory. `choose` replaces the planner's choice; `watch` sees each tick."""
    supervisor = Supervisor(task, History(), trials=trials)
    if choose:
        supervisor.planner.choose = lambda _: choose()
    with world_of(task) as world:
        on_tick = watch and (lambda: watch(world, supervisor))
        run_directly(supervisor, SkillRunner(task), world, on_tick=on_tick)
    return supervisor.history


def walk(tasks, trials=0, planners=None):
    """Run a courier, or each of a team, without physics: a sub-goal takes a second and never fails.

    Return the supervisors. `planners` holds the arrays that each starts from.
    """
    supervisors = [
        Supervisor(task, History(arrays), trials=trials, member=member)
        for member, (task, arrays) in enumerate(zip(tasks, planners or repeat({}), strict=False))
    ]
    cells, plan, random = {}, tasks[0].plan, np.random.default_rng(tasks[0].config.seed)
    seconds = count()
    while True:
        second, outcomes = next(seconds), []
        for each in supervisors:
            if not (subgoal := each.subgoal):
                return supervisors
            if subgoal.phase is Phase.START:
                cells[each] = plan.cells[random.integers(len(plan.cells))]
            elif 0 <= subgoal.index < 4:
                cells[each] = neighbours(cells[each])[subgoal.index]
            span = second * SECOND, (second + 1) * SECOND
            outcomes.append(Outcome(subgoal.id, Ending.DONE, True, *span, 0, cells[each]))
        reports = [each.report(told) for each, told in zip(supervisors, outcomes, strict=True)]
        for each, outcome in zip(supervisors, outcomes, strict=True):
            each.hear(outcome, reports)


def browse(page, script):
    """Return what a script makes of the page, which must load without an error."""
    if not shutil.which("chromium"):
        pytest.skip("Chromium is not installed")
    probe = page.with_name("probe.html")
    after = f"<script>document.title = JSON.stringify((() => {{{script}}})())</script>"
    probe.write_text(page.read_text() + after)
    offline = "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"
    options = "--headless", "--no-sandbox", "--enable-logging=stderr", "--dump-dom", *offline
    command = ["chromium", *options, f"--user-data-dir={page.parent / 'profile'}", probe.as_uri()]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True)
    assert "CONSOLE" not in done.stderr, done.stderr
    return json.loads(html.unescape(re.search("<title>(.*?)</title>", done.stdout)[1]))
