"""From killing a skill to the watchdog's stop command, as a subscriber receives it."""

from bench.faults import injected
from bench.tools import header, row, spread


def main():
    header("commands", "kills", "ms")
    for interface, run in injected(lambda _: ["kill skill"] * 5):
        row(interface, len(run.latencies), spread(1000 * each for each in run.latencies))
