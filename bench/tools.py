"""Running the command as a user does, and printing Markdown tables."""

import csv
import json
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

BIN = Path(sys.executable).parent
SEEDS = range(1000, 1020)
STANDUP_SEEDS = range(4000, 4020)
"""No default was tuned on these."""


def hrl(*arguments):
    """Return the command's output, and its wall time with start-up."""
    began = time.perf_counter()
    done = subprocess.run(
        [BIN / "hrl", *map(str, arguments)], check=True, capture_output=True, text=True
    )
    return done.stdout, time.perf_counter() - began


def peak_memory(pid):
    """In MB, or 0 for a process that is ending. ru_maxrss would include that of its parent."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def measured(*arguments):
    """Return the command's wall time and peak memory."""
    began, peak, quiet = time.perf_counter(), 0, subprocess.DEVNULL
    with subprocess.Popen([BIN / "hrl", *map(str, arguments)], stdout=quiet, stderr=quiet) as child:
        while child.poll() is None:
            peak = max(peak, peak_memory(child.pid))
            time.sleep(0.02)
    assert not child.returncode
    return time.perf_counter() - began, peak


def evaluate(run, *arguments):
    return json.loads(hrl("eval", run, "--json", *arguments)[0])


def success_rate(run, *arguments):
    return evaluate(run, *arguments)["success_rate"]


def setting(changes):
    return [word for key, value in changes.items() for word in ("--set", f"{key}={value}")]


def trials_of(run):
    return list(csv.DictReader((run / "trials.csv").read_text().splitlines()))


def spread(values, digits=0):
    values = list(values)
    return f"{median(values):.{digits}f} ({min(values):.{digits}f} to {max(values):.{digits}f})"


def header(*cells):
    row(*cells)
    row(*["---"] * len(cells))


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
