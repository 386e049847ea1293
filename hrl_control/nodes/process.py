"""Running nodes in a process: one for each executable, or all of them for `hrl up`."""

import faulthandler
import gc
import logging
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib import import_module
from typing import Any

from rclpy.experimental import EventsExecutor

from hrl_control.core.errors import exit_status
from hrl_control.core.interrupts import Interrupt
from hrl_control.nodes.base import TaskNode
from hrl_control.nodes.bringup.context import ros
from hrl_control.nodes.bringup.priority import REFUSED, set_priority

DRAIN = 0.3  # s, for the messages that are under way at the end
WIND_DOWN = 4.0  # s that a robot gets to come to rest


@contextmanager
def started(makers: Sequence[Callable[[], TaskNode]]) -> Iterator[list[TaskNode]]:
    """Make nodes, and close each of them however the block ends."""
    with ExitStack() as stack:
        nodes = []
        for make in makers:
            for node in (host := make(), *host.guests):
                nodes.append(node)
                stack.callback(_destroy, node)
                stack.callback(node.close)
        yield nodes


def _destroy(node: TaskNode) -> None:
    """Fast DDS can spin here for ever, holding Python's lock, if another node ends just then.

    The node is closed by now, so the process may simply be ended.
    """
    with open(os.devnull, "w") as null:
        faulthandler.dump_traceback_later(WIND_DOWN, exit=True, file=null)
        try:
            node.destroy_node()
        finally:
            faulthandler.cancel_dump_traceback_later()


def spin(nodes: Sequence[TaskNode], stop: Callable[[], bool]) -> None:
    """Serve the nodes until one has finished or `stop` says so."""
    executor = EventsExecutor()
    for node in nodes:
        executor.add_node(node)
        if (
            node.priority
            and node.options.hardware != "simulator"
            and not set_priority(node.priority)
        ):
            node.get_logger().info(REFUSED)
    gc.freeze()  # A collection that went through all the libraries would stall the control loop.
    sys.setswitchinterval(1e-4)  # And so would a thread that saves, for 5 ms at a time.
    try:
        while not stop() and not any(node.finished for node in nodes):
            _serve(executor, 0.01)
    finally:
        try:
            _wind_down(executor, nodes)
        finally:
            set_priority(0)
            executor.shutdown()


def _wind_down(executor: Any, nodes: Sequence[TaskNode]) -> None:
    for node in nodes:
        node.wind_down()
    end = time.monotonic() + WIND_DOWN
    while not all(node.settled for node in nodes) and time.monotonic() < end:
        _serve(executor, 0.01)
    for node in nodes:
        if not node.drains:
            executor.remove_node(node)
    _serve(executor, DRAIN)


def _serve(executor: Any, seconds: float) -> None:
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        executor.spin_once(left)


def _main(module: str, *arguments: str, parent: int = 0) -> int:
    """With `parent`, the node ends when that process has, even if it was killed."""

    def run() -> int:
        interrupt = Interrupt()
        logging.basicConfig(format="%(message)s")
        node = getattr(import_module(f"hrl_control.nodes.{module}"), f"{module.title()}Node")
        with ros(sys.argv), started([partial(node, *arguments)]) as nodes:
            spin(nodes, lambda: interrupt() or parent not in (0, os.getppid()))
        return 0

    return exit_status(run)  # The robot is stopped on the way out of any error.


planner = partial(_main, "planner")
controller = partial(_main, "skill", "controller")
dmp_executor = partial(_main, "skill", "dmp_executor")
simulator = partial(_main, "simulator")
recorder = partial(_main, "recorder")
watchdog = partial(_main, "watchdog")
