"""Success under disturbance after the paper's 750 trials, in real time, and on a changed robot."""

import json
import os
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from bench.tools import STANDUP_SEEDS, header, hrl, row, setting, success_rate, trials_of
from hrl_control.runs.evaluation import PERTURBED

OTHER_ROBOT = PERTURBED | {
    "simulator.mass_scale": 1.2,
    "simulator.joint_friction": 1.0,
    "simulator.delay": 0.02,
    "simulator.max_delay": 0,
    "simulator.variation": 0,
}


def report(what, rates):
    row(what, f"{mean(rates):.1%}", f"{min(rates):.0%}", " ".join(f"{100 * r:.0f}" for r in rates))


def learn(what, out, *changes):
    options = "--seed", STANDUP_SEEDS[0], "--seeds", 10, "--trials", 750, "--perturb"
    hrl("sweep", "standup", "--out", out, *options, *changes)
    runs = sorted(out.glob("*/seed_*"))
    report(what, [json.loads((run / "result.json").read_text())["success_rate"] for run in runs])
    return runs


def go_on(command, run, out, trials, changes, *options):
    seed = 1000 + int(run.name.removeprefix("seed_"))
    options = "--policy", run, "--trials", trials, "--seed", seed, *setting(changes), *options
    hrl(command, "standup", "--out", out / run.name, *options)
    return out / run.name


def real_time(runs, out):
    os.environ["ROS_DOMAIN_ID"] = "95"
    again = [go_on("up", run, out, 10, PERTURBED, "--realtime", "--no-record") for run in runs]
    rates = [mean(int(trial["success"]) for trial in trials_of(run)) for run in again]
    report("as processes in real time", rates)


def transfer(runs, out):
    test = "--episodes", 50, *setting(OTHER_ROBOT)
    report("moved to the other robot", [success_rate(run, *test) for run in runs])
    moved = [go_on("train", run, out, 80, OTHER_ROBOT, "--keep-learning") for run in runs]
    report("80 trials later", [success_rate(run, *test) for run in moved])


def main():
    header("policy", "mean", "worst", "each seed, %")
    with TemporaryDirectory() as name:
        out = Path(name)
        runs = learn("after 750 trials", out / "learned")
        learn("the servo alone", out / "servo", "--set", "controller.authority=0")
        real_time(runs, out / "real_time")
        transfer(runs, out / "moved")
