"""Wall time of one run by each way of starting it, and each node's peak memory."""

import os
import signal
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.tools import BIN, SEEDS, header, hrl, peak_memory, row, trials_of
from hrl_control.nodes.bringup.network import LOCAL_ONLY

NODES = ["planner", "controller", "simulator", "recorder"]


def separately(run):
    """Return the wall time, and the peak resident megabytes of each process."""
    values = [f"out:={run}", f"seed:={SEEDS[0]}", "record:=true"]
    arguments = ["--ros-args", *(word for value in values for word in ("-p", value))]
    began, peaks = time.perf_counter(), {}
    children = {
        name: subprocess.Popen([BIN / f"hrl_{name}", *arguments], stderr=subprocess.DEVNULL)
        for name in NODES
    }
    for name, child in children.items():
        while child.poll() is None:
            peaks[name] = peak_memory(child.pid) or peaks[name]
            if name != "planner":
                child.send_signal(signal.SIGINT)
                child.wait()
            time.sleep(0.05)
    return time.perf_counter() - began, peaks


def main():
    os.environ.update(LOCAL_ONLY, ROS_DOMAIN_ID="93")
    header("way", "trials", "wall s", "same trials.csv as train")
    with TemporaryDirectory() as folder:
        runs = {way: Path(folder) / way for way in ("train", "up", "processes")}
        walls = {
            way: hrl(way, "standup", "--out", runs[way], "--seed", SEEDS[0])[1]
            for way in ("train", "up")
        }
        walls["processes"], peaks = separately(runs["processes"])
        for way, run in runs.items():
            trials = trials_of(run)
            row(way, len(trials), f"{walls[way]:.1f}", trials == trials_of(runs["train"]))
    print("\nPeak memory:", ", ".join(f"{name} {peak:.0f} MB" for name, peak in peaks.items()))
