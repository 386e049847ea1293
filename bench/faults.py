"""200 faults in runs on "hardware", with the default time-outs. A breach ends the benchmark."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from bench.tools import SEEDS, header, row, trials_of
from hrl_control.nodes.network import LOCAL_ONLY

sys.path.append(str(Path(__file__).parents[1] / "test"))
from faults import FAULTS, INTERFACES, hardware_run


def injected(faults_of):
    """Yield each kind of command with its run, after the faults that `faults_of(random)` lists."""
    os.environ.update(LOCAL_ONLY, ROS_DOMAIN_ID="94")
    for seed, interface in zip(SEEDS, INTERFACES, strict=False):
        random = np.random.default_rng(seed)
        with TemporaryDirectory() as folder, hardware_run(Path(folder), interface) as run:
            for fault in faults_of(random):
                run.inject(fault, random)
            run.finish_a_trial()
            yield interface, run


def main(count=50):
    header("commands", "faults", "commands checked", "trials")
    for interface, run in injected(lambda random: random.permutation(np.resize(FAULTS, count))):
        row(interface, count, len(run.commands), len(trials_of(run.folder)))
