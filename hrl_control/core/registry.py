"""Finding a component by its name. A user's class is as good as a built-in one."""

import inspect
from collections.abc import Mapping
from importlib.metadata import entry_points
from typing import cast

from hrl_control.core.errors import UserError, unknown
from hrl_control.core.resources import plug_in


class Registry[T]:
    """A name is a built-in one, an entry point's, `module:Class` or `file.py:Class`."""

    def __init__(self, kind: str, base: type, built_in: Mapping[str, str]) -> None:
        """`built_in` has each class as module:Class within the package, imported only if used."""
        self._kind, self._base, self.built_in = kind, base, built_in

    def __getitem__(self, name: str) -> type[T]:
        found = plug_in(self._source(name))
        if not (isinstance(found, type) and issubclass(found, self._base)):
            raise UserError(f"{name} must be a subclass of {self._base.__name__}")
        if inspect.isabstract(found):
            missing = ", ".join(sorted(vars(found)["__abstractmethods__"]))
            raise UserError(f"{name} must define {missing}")
        return cast("type[T]", found)

    def _source(self, name: str) -> str:
        if name in self.built_in:
            return f"hrl_control.{self.built_in[name]}"
        if ":" in name:
            return name
        installed = entry_points(group=f"hrl_control.{self._kind}s")
        if name not in installed.names:
            raise unknown(self._kind, name, {*self.built_in, *installed.names})
        return installed[name].value
