"""Declaring a parameter once: validation, ROS descriptors and the reference derive from it."""

import reprlib
from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic.fields import FieldInfo

from hrl_control.core.errors import UserError, unknown


def setting(default: Any, meaning: str, unit: str = "", *, live: bool = False, **range: Any) -> Any:
    """Declare a parameter. `...` makes it required; `range` takes pydantic's gt, ge, lt, le."""
    extra: dict[str, Any] = {"unit": unit, "live": live}
    return Field(default, description=meaning, json_schema_extra=extra, **range)


def as_argument(value: object) -> str:
    """Return a value as launch and xacro spell it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def unit_of(field: FieldInfo) -> str:
    return str(_extra(field).get("unit", ""))


def is_live(field: FieldInfo) -> bool:
    return bool(_extra(field).get("live"))


def bounds_of(field: FieldInfo) -> dict[str, float]:
    """Return a parameter's range, keyed by gt, ge, lt and le."""
    return {
        side: getattr(rule, side)
        for rule in field.metadata
        for side in ("gt", "ge", "lt", "le")
        if hasattr(rule, side)
    }


def range_text(field: FieldInfo) -> str:
    signs = {"gt": ">", "ge": "≥", "lt": "<", "le": "≤"}
    return ", ".join(f"{signs[side]} {bound:g}" for side, bound in bounds_of(field).items())


def _extra(field: FieldInfo) -> Mapping[str, Any]:
    return field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}


class Settings(BaseModel):
    """An immutable group of parameters. A live change replaces the whole group."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    @classmethod
    def parse(cls, values: object) -> Self:
        """Validate a user's values, naming each key at fault."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise UserError("; ".join(map(_explain, error.errors()[:5]))) from None

    def read_as[S: Settings](self, own: type[S]) -> S:
        """Return a section as the class that its component declares, which may add keys."""
        if isinstance(self, own) and not self.model_extra:
            return self
        for name, field in type(self).model_fields.items():
            if name not in own.model_fields or own.model_fields[name].default != field.default:
                raise UserError(
                    f"{own.__qualname__} may add keys, but must inherit '{name}' as it is; set "
                    "its value in the task file"
                )
        return own.parse(dict(self))

    def changed(self, changes: Mapping[str, Any]) -> Self:
        return self.parse({**dict(self), **changes})

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, values: Any) -> Any:
        for key, value in values.items() if isinstance(values, dict) else ():
            if key not in cls.model_fields:
                if cls.model_config.get("extra") != "allow":
                    raise unknown("key", key, cls.model_fields)
            elif isinstance(value, bool) and cls.model_fields[key].annotation in (int, float):
                raise UserError(f"{key} must be a number, not {value}")
        return values


def _explain(error: Any) -> str:
    place = ".".join(map(str, error["loc"]))
    if error["type"] == "value_error":
        reason = str(error["ctx"]["error"])
    elif error["type"] == "missing":
        reason = "this key is required"
    elif error["type"] == "model_type":
        reason = f"expected 'key: value' lines, not {reprlib.repr(error['input'])}"
    else:
        reason = f"{error['msg']}, not {reprlib.repr(error['input'])}"
    return f"{place}: {reason}" if place else reason
