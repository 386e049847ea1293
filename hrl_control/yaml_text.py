"""Reading YAML that people wrote."""

from typing import Any

import yaml

from hrl_control.errors import UserError

MAX_DEPTH = 20


def parse_yaml(text: str | bytes) -> Any:
    try:
        return yaml.load(text, _Loader)
    except yaml.YAMLError as error:
        raise UserError(f"not valid YAML: {' '.join(str(error).split())}") from None


class _Loader(yaml.SafeLoader):
    """Refuses deep nesting, and a repeated key, whose first value would vanish unnoticed."""

    depth = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise UserError(f"nested more than {MAX_DEPTH} levels deep")
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node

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
