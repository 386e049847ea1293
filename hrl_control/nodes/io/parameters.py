"""Settings as ROS parameters."""

import sys
from collections.abc import Callable

from pydantic.fields import FieldInfo
from rcl_interfaces.msg import (
    FloatingPointRange,
    IntegerRange,
    ParameterDescriptor,
    SetParametersResult,
)
from rclpy.node import Node
from rclpy.parameter import Parameter

from hrl_control.core.errors import UserError
from hrl_control.core.settings import Settings, bounds_of, is_live, range_text, unit_of


def declare(node: Node, settings: Settings) -> None:
    for name, field in type(settings).model_fields.items():
        descriptor = _describe(field)
        node.declare_parameter(name, getattr(settings, name), descriptor, ignore_override=True)


class LiveSettings[S: Settings]:
    """Declares settings on a node, and hands each accepted change to `on_change`."""

    def __init__(self, node: Node, settings: S, on_change: Callable[[S], None]) -> None:
        self._settings, self._on_change = settings, on_change
        declare(node, settings)
        self._others = set(node.get_parameters_by_prefix("")) - set(type(settings).model_fields)
        node.add_pre_set_parameters_callback(self._convert)
        node.add_on_set_parameters_callback(self._validate)
        node.add_post_set_parameters_callback(self._apply)

    def _changed(self, parameters: list[Parameter]) -> S:
        own = {each.name: each.value for each in parameters if each.name not in self._others}
        return self._settings.changed(own)

    def _convert(self, parameters: list[Parameter]) -> list[Parameter]:
        """Give values their declared types: `2` arrives as an integer, and `1e-5` as text."""
        try:
            changed = dict(self._changed(parameters))
        except UserError:
            return parameters
        return [
            Parameter(p.name, value=changed[p.name]) if p.name in changed else p for p in parameters
        ]

    def _validate(self, parameters: list[Parameter]) -> SetParametersResult:
        try:
            self._changed(parameters)
        except UserError as error:
            return SetParametersResult(successful=False, reason=str(error))
        return SetParametersResult(successful=True)

    def _apply(self, parameters: list[Parameter]) -> None:
        self._settings = self._changed(parameters)
        self._on_change(self._settings)


def _describe(field: FieldInfo) -> ParameterDescriptor:
    unit, bounds = unit_of(field), bounds_of(field)
    descriptor = ParameterDescriptor(
        description=f"{field.description} [{unit}]" if unit else field.description,
        additional_constraints=range_text(field),
        read_only=not is_live(field),
        dynamic_typing=is_live(field),  # so that a wrong type is refused with our reason
    )
    low, high = bounds.get("ge", bounds.get("gt")), bounds.get("le", bounds.get("lt"))
    if field.annotation is float and low is not None:
        high = sys.float_info.max if high is None else float(high)
        descriptor.floating_point_range = [FloatingPointRange(from_value=float(low), to_value=high)]
    if field.annotation is int and low is not None:
        high = sys.maxsize if high is None else high
        descriptor.integer_range = [IntegerRange(from_value=low, to_value=high)]
    return descriptor
