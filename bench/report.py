"""The cost of recording, and of reporting on an hour's bag and on one ten times as long."""

import os
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.tools import STANDUP_SEEDS, header, hrl, measured, row
from hrl_control.bags.reading import Bag
from hrl_control.bags.writing import BagWriter
from hrl_control.core.contract import SECOND
from hrl_control.nodes.bringup.network import LOCAL_ONLY


def recording(folder):
    walls = {"--no-record": [], "": []}
    for number in range(5):
        for option, times in walls.items():
            out = "--out", folder / f"run{number}{option}", "--seed", STANDUP_SEEDS[0]
            times.append(hrl("up", "standup", *out, *option.split())[1])
    without, recorded = map(median, walls.values())
    print(f"hrl up: {without:.1f} s, and {recorded:.1f} s recording: {recorded / without:.2f}\n")
    return folder / "run0" / "bag"


def repeated(bag, out, hours):
    """Write a bag's messages again and again, with a chunk for each half second."""
    messages, writer, flushed = list(Bag(bag)), BagWriter(out), 0
    for topic, kind in {message[:2] for message in messages}:
        writer.add_topic(topic, kind, latched=False)
    for start in range(0, hours * 3600 * SECOND, messages[-1].time):
        for topic, _, at, data in messages:
            writer.write(topic, start + at, data)
            if start + at > flushed + SECOND // 2:
                writer._writer.flush()
                flushed = start + at
        writer.flush()
    writer.close()


def reporting(bag, folder, hours):
    repeated(bag, long := folder / f"{hours}h", hours)
    seconds, peak = measured("report", long, "--out", page := folder / f"{hours}h.html")
    sizes = sum(file.stat().st_size for file in long.iterdir()), page.stat().st_size
    row(hours, f"{sizes[0] / 1e6:.0f}", f"{seconds:.1f}", f"{peak:.0f}", f"{sizes[1] / 1e6:.1f}")


def main():
    os.environ.update(LOCAL_ONLY, ROS_DOMAIN_ID="97")
    with TemporaryDirectory() as name:
        bag = recording(Path(name))
        header("hours", "bag MB", "wall s", "peak MB", "page MB")
        for hours in (1, 10):
            reporting(bag, Path(name), hours)
