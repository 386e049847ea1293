"""Running nodes in a process: one for each executable, or all of them for `hrl up`."""

import logging
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib import import_module
from typing import Any

import rclpy
from rclpy.exceptions import InvalidNamespaceException
from rclpy.experimental import EventsExecutor
from rclpy.signals import SignalHandlerOptions

from hrl_control.errors import UserError, exit_status
from hrl_control.interrupts import Interrupt
from hrl_control.nodes.base import TaskNode

DRAIN = 0.3  # s, for the messages that are under way at the end


@contextmanager
def ros(arguments: Sequence[str] = ()) -> Iterator[None]:
    """Start rclpy without its signal handlers, which would forbid a last command."""
    try:
        rclpy.init(args=list(arguments), signal_handler_options=SignalHandlerOptions.NO)
    except RuntimeError as error:
        raise UserError(f"ROS refused its arguments or its environment: {error}") from None
    try:
        yield
    except InvalidNamespaceException as error:
        raise UserError(" ".join(str(error).split())) from None
    finally:
        rclpy.try_shutdown()


@contextmanager
def started(makers: Sequence[Callable[[], TaskNode]]) -> Iterator[list[TaskNode]]:
    """Make nodes, and close each of them however the block ends."""
    with ExitStack() as stack:
        nodes = []
        for make in makers:
            nodes.append(node := make())
            stack.callback(node.destroy_node)
            stack.callback(node.close)
        yield nodes


def spin(nodes: Sequence[TaskNode], stop: Callable[[], bool]) -> None:
    """Serve the nodes until one has finished or `stop` says so."""
    executor = EventsExecutor()
    for node in nodes:
        executor.add_node(node)
    try:
        while not stop() and not any(node.finished for node in nodes):
            _serve(executor, 0.05)
        for node in nodes:
            if not node.drains:
                executor.remove_node(node)
        _serve(executor, DRAIN)
    finally:
        executor.shutdown()


def _serve(executor: Any, seconds: float) -> None:
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        executor.spin_once(left)


def _main(module: str, *arguments: str) -> int:
    def run() -> int:
        interrupt = Interrupt()
        logging.basicConfig(format="%(message)s")
        node = getattr(import_module(f"hrl_control.nodes.{module}"), f"{module.title()}Node")
        with ros(sys.argv), started([partial(node, *arguments)]) as nodes:
            spin(nodes, interrupt)
        return 0

    return exit_status(run)


planner = partial(_main, "planner")
controller = partial(_main, "skill", "controller")
dmp_executor = partial(_main, "skill", "dmp_executor")
simulator = partial(_main, "simulator")
recorder = partial(_main, "recorder")
