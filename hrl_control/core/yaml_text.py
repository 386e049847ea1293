"""Reading YAML that people wrote."""

from typing import Any

import yaml

from hrl_control.core.errors import UserError

MAX_DEPTH = 20
MAX_VALUES = 1_000_000


def parse_yaml(text: str | bytes) -> Any:
    return _parse(text, _UniqueKeys)


def parse_pairs(text: str | bytes) -> Any:
    """Give each mapping as a tuple of its keys and values, so that a key may be repeated."""
    return _parse(text, _Pairs)


def _parse(text: str | bytes, loader: type[yaml.SafeLoader]) -> Any:
    try:
        return yaml.load(text, loader)
    except UserError:
        raise
    except (yaml.YAMLError, ValueError) as error:
        raise UserError(f"not valid YAML: {' '.join(str(error).split())}") from None


class _Shallow(yaml.SafeLoader):
    """Refuses deep nesting, and aliases that multiply. A date stays text."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [each for each in resolvers if not each[0].endswith("timestamp")]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }
    depth = count = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self.depth, before = self.depth + 1, self.count
        if self.depth > MAX_DEPTH:
            raise UserError(f"nested more than {MAX_DEPTH} levels deep")
        alias = self.check_event(yaml.AliasEvent)
        node: Any = super().compose_node(parent, index)
        self.count += getattr(node, "size", MAX_VALUES) if alias else 1  # It may contain itself.
        self.depth, node.size = self.depth - 1, self.count - before
        if self.count > MAX_VALUES:
            raise UserError(f"its aliases make more than {MAX_VALUES} values")
        return node


class _Pairs(_Shallow):
    pass


_Pairs.add_constructor(
    _Pairs.DEFAULT_MAPPING_TAG, lambda loader, node: tuple(loader.construct_pairs(node, deep=True))
)


class _UniqueKeys(_Shallow):
    """Refuses a repeated key, whose first value would vanish unnoticed."""

    def compose_mapping_node(self, anchor: Any) -> Any:
        node = super().compose_mapping_node(anchor)
        seen = set()
        for key, _ in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode) or key.value == "<<":
                raise UserError(f"the key on line {line} must be a plain name")
            if key.value in seen:
                raise UserError(f"'{key.value}' is given again on line {line}; keep one")
            seen.add(key.value)
        return node
