"""False stops of healthy robots, with a busy loop for each core."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.faults import ARM, hardware_run, hardware_task
from bench.tools import SEEDS, header, row, trials_of
from hrl_control.nodes.bringup.network import LOCAL_ONLY

ROBOTS = [("stiff", "velocity"), ("soft", "position"), ("slow", "trajectory")]


def healthy(number, minutes):
    os.environ.update(LOCAL_ONLY, ROS_DOMAIN_ID=str(85 + number))
    kind, interface = ROBOTS[number]
    task = hardware_task(interface, {"seed": SEEDS[number], "trials.max_subgoals": 6}, ARM)
    with TemporaryDirectory() as folder, hardware_run(Path(folder), task, kind) as run:
        run.get_moving()
        end = time.monotonic() + 60 * minutes
        while time.monotonic() < end:
            run.wait(1)
            run.operate_until(lambda: run.state == "running")
        run.check()
        trials, reasons = trials_of(run.folder), list(run.reasons)
    successes = sum(trial["ending"] == "success" for trial in trials)
    return kind, interface, minutes, len(trials), successes, len(reasons), "; ".join(reasons)


def main(minutes=10):
    loop = [sys.executable, "-c", "while True: pass"]
    loops = [subprocess.Popen(loop) for _ in range(os.cpu_count())]
    header("robot", "commands", "minutes", "trials", "successes", "stops", "reasons")
    try:
        for number in range(len(ROBOTS)):
            row(*healthy(number, minutes))
    finally:
        for each in loops:
            each.kill()
