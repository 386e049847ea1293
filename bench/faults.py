"""500 faults in runs on "hardware", with the default time-outs."""

import os
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from bench.tools import SEEDS, header, row, spread, trials_of
from hrl_control.nodes.bringup.network import LOCAL_ONLY

sys.path.append(str(Path(__file__).parents[1] / "test"))
from faults import FAULTS, HARMLESS, hardware_run
from rig import ARM, INTERFACES, hardware_task

UNTIMED = ("delay", "pause blocked", "full_disk skill", "full_disk planner", *HARMLESS)
"""These have no moment at which they begin to matter."""


def injected(number, faults):
    """Return the responses under one kind of command, and the commands and trials of the run."""
    os.environ.update(LOCAL_ONLY, ROS_DOMAIN_ID=str(90 + number))
    random, interface = np.random.default_rng(SEEDS[number]), list(INTERFACES)[number]
    task = hardware_task(interface, {"seed": SEEDS[number]}, ARM)
    with TemporaryDirectory() as folder, hardware_run(Path(folder), task) as run:
        responses = []
        for fault in random.permutation(faults).tolist():
            try:
                responses.append(run.inject(fault, random))
            except AssertionError as error:
                print(f"BREACH under {interface} commands: {error}", flush=True)
                run.robot.call("mend")
        run.finish_a_trial()
        return responses, *run.robot.get("commands", "overtaken"), len(trials_of(run.folder))


def main(count=125, at_once=2):
    with ProcessPoolExecutor(at_once) as pool:
        runs = list(pool.map(injected, range(4), [np.resize(FAULTS, count)] * 4))
    header("commands", "faults passed", "commands sent", "held up in publishing", "trials")
    by_fault = defaultdict(list)
    for interface, (responses, *counts) in zip(INTERFACES, runs, strict=True):
        row(interface, len(responses), *counts)
        for each in responses:
            by_fault[each.fault].append((interface, each))
    print()
    header("fault", "count", "stop command, ms", "at rest, ms", "late, or no command")
    for fault in (each for each in FAULTS if each not in UNTIMED):
        found, bound = by_fault[fault], 0.1 if fault == "kill skill" else 0.5
        times = [1000 * each.command for _, each in found if each.command]
        late = [name for name, each in found if not each.command or each.command > bound]
        rests = spread(1000 * each.rest for _, each in found)
        row(fault, len(found), spread(times), rests, ", ".join(late))
    delays = [100 * each.command for _, each in by_fault["delay"] if each.command]
    print(f"\nA growing delay was stopped at {spread(delays)} ms.")
