"""Starting rclpy. This imports no learner, so that the operator's commands come at once."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version

import rclpy
from rclpy.exceptions import InvalidNamespaceException
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

from hrl_control.core.errors import UserError
from hrl_control.core.resources import share_folder
from hrl_control.nodes.bringup.network import PROFILES

TIMEOUT = 5.0  # s that a command waits for another node


@contextmanager
def ros(arguments: Sequence[str] = ()) -> Iterator[None]:
    """Start rclpy without its signal handlers, which would forbid a last command."""
    if not any(map(os.environ.get, PROFILES)):
        jazzy = version("rclpy").startswith("7.")
        os.environ[PROFILES[jazzy]] = str(share_folder() / "config" / "fastdds.xml")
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
def visiting(namespace: str = "") -> Iterator[Node]:
    with ros():
        node = Node(f"hrl_{os.getpid()}", namespace=namespace, start_parameter_services=False)
        try:
            yield node
        finally:
            node.destroy_node()
