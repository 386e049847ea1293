"""Reading and setting a running node's parameters."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import rclpy
from rclpy.exceptions import InvalidServiceNameException
from rclpy.node import Node
from rclpy.parameter import Parameter, parameter_value_to_python
from rclpy.parameter_client import AsyncParameterClient
from rclpy.task import Future

from hrl_control.core.errors import UserError, unknown
from hrl_control.nodes.bringup.context import TIMEOUT, visiting


class RemoteParameters:
    def __init__(self, node: Node, target: str) -> None:
        self._node, self._target = node, target
        self._client = AsyncParameterClient(node, target)
        if not self._client.wait_for_services(TIMEOUT):
            others = {
                f"{space.rstrip('/')}/{name}"
                for name, space in node.get_node_names_and_namespaces()
            }
            error = unknown("node", target, others - {node.get_fully_qualified_name()})
            raise UserError(f"{error}. Is ROS_DOMAIN_ID the same as the run's?")
        self.names: list[str] = self._wait(self._client.list_parameters()).result.names

    def get(self, names: list[str]) -> list[Any]:
        for name in set(names) - set(self.names):
            raise unknown("parameter", name, self.names)
        values = self._wait(self._client.get_parameters(names)).values
        return [parameter_value_to_python(value) for value in values]

    def describe(self, names: list[str]) -> list[Any]:
        return list(self._wait(self._client.describe_parameters(names)).descriptors)

    def set(self, name: str, value: bool | float | str) -> None:
        result = self._wait(self._client.set_parameters([Parameter(name, value=value)])).results[0]
        if not result.successful:
            raise UserError(f"{self._target} refused: {result.reason}")

    def _wait(self, future: Future) -> Any:
        rclpy.spin_until_future_complete(self._node, future, timeout_sec=TIMEOUT)
        if not future.done():
            raise UserError(f"{self._target} did not answer within {TIMEOUT:g} s; try again")
        return future.result()


@contextmanager
def parameters_of(target: str) -> Iterator[RemoteParameters]:
    with visiting() as node:
        try:
            yield RemoteParameters(node, "/" + target.lstrip("/"))
        except InvalidServiceNameException:
            raise UserError(f"'{target}' is not a node's name; try 'planner'") from None
