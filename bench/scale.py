"""Tick time and memory of a run ten times longer, and of a robot with seven joints."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import pybullet_data

from bench.tools import STANDUP_SEEDS, header, hrl, measured, row


def grow(name, task, run, lengths):
    """Time each part of a run on its own, without the start-up."""
    options, before = ["--seed", STANDUP_SEEDS[0]], (0, 0)
    for trials in lengths:
        _, peak = measured("train", task, "--out", run, "--trials", trials, *options)
        summary = json.loads((run / "summary.json").read_text())
        now, options = (summary["wall_seconds"], summary["robot_seconds"]), ["--resume"]
        tick = 1e4 * (now[0] - before[0]) / (now[1] - before[1])
        row(name, trials, f"{tick:.0f}", f"{peak:.0f}")
        before = now


def main():
    header("task", "trials", "tick µs since the row above", "peak MB")
    with TemporaryDirectory() as name:
        folder, arm = Path(name), Path(pybullet_data.getDataPath()) / "kuka_iiwa" / "model.urdf"
        grow("standup", "standup", folder / "standup", (150, 1350, 1500))
        hrl("new", arm, "--out", folder / "arm.yaml")
        grow("a 7-joint reach", folder / "arm.yaml", folder / "arm", (30, 270, 300))
