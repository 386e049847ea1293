"""A sweep on two cores beside one, and the same for bare PyBullet: the limit of the machine."""

import os
import time
from concurrent.futures import ProcessPoolExecutor
from tempfile import TemporaryDirectory

from bench.speed import bare_pybullet, commands_of
from bench.tools import STANDUP_SEEDS, header, hrl, row
from hrl_control.runs.assembly import build_task
from hrl_control.tasks.files import read_task


def sweep():
    with TemporaryDirectory() as out:
        options = "--seed", STANDUP_SEEDS[0], "--seeds", 8, "--trials", 60
        return hrl("sweep", "standup", "--out", out, *options)[1]


def bare():
    commands = commands_of(task := build_task(read_task("standup")), 30)
    began = time.perf_counter()
    with ProcessPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(bare_pybullet, [task] * 4, [commands] * 4))
    return time.perf_counter() - began


def main():
    cores = sorted(os.sched_getaffinity(0))
    header("job", "one core s", "two cores s", "ratio")
    for job in (sweep, bare):
        seconds = []
        for count in (1, 2):
            os.sched_setaffinity(0, cores[:count])
            seconds.append(job())
        row(job.__name__, *(f"{each:.1f}" for each in seconds), f"{seconds[0] / seconds[1]:.2f}")
    os.sched_setaffinity(0, cores)
