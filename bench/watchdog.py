"""From killing a skill to the watchdog's stop command, as the robot receives it."""

from bench.faults import INTERFACES, injected
from bench.tools import header, row, spread


def main(count=10):
    header("commands", "kills", "stops", "ms")
    for number, interface in enumerate(INTERFACES):
        responses, *_ = injected(number, ["kill skill"] * count)
        times = [1000 * each.command for each in responses if each.command]
        row(interface, count, len(times), spread(times))
