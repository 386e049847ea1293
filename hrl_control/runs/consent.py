"""Code that a run's folder brings runs only if this user has trained with it, or says so."""

import os
from collections.abc import Iterable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from hrl_control.core.errors import UserError
from hrl_control.core.resources import locate
from hrl_control.robots.description import is_xacro
from hrl_control.runs.inputs import digest
from hrl_control.tasks.files import CODE, anchored, files_of, references
from hrl_control.tasks.settings import Config


def trust(digests: Iterable[str]) -> None:
    with suppress(OSError):  # Without a home to write to, the user is asked again.
        for each in digests:
            _trusted().mkdir(parents=True, exist_ok=True)
            (_trusted() / each).touch()


def require_consent(run: Path, written: Config, given: bool) -> None:
    """`written` is the run's configuration with its paths as they stand in the file."""
    for name, path in _brought(run.resolve(), written).items():
        found = path.parent.rglob("*") if path.parent.is_relative_to(run.resolve()) else [path]
        files = [each for each in found if each.is_file() and each.parent.name != "__pycache__"]
        content = digest({str(each.relative_to(path.parent)): each.read_bytes() for each in files})
        if given:
            trust([content])
        elif not (_trusted() / content).exists():
            raise UserError(
                f"{run} brings code that you have not run before: {name} is {path}. Read it, and "
                "then consent with --trust-code, or trust_code:=true in a launch"
            )


def _brought(run: Path, written: Config) -> dict[str, Path]:
    """Installed modules are the user's own, and so are the files that format 1 names outside."""
    names, brought = files_of(written), dict[str, Path]()
    for key, name in files_of(anchored(written, run)).items():
        path = locate(name)
        if path.is_file() and (key in CODE or (key == "robot.urdf" and is_xacro(path))):
            outside = names[key] == name and not path.is_relative_to(run)
            brought |= {} if outside and written.version == 1 else {key: path}
    for key, name in references(written).items():
        with suppress(ImportError, ValueError):
            module = None if key in names else find_spec(name.partition(":")[0].partition(".")[0])
            places = [module.origin, *(module.submodule_search_locations or ())] if module else []
            for place in filter(None, places):
                brought |= {key: Path(place)} if Path(place).is_relative_to(run) else {}
    return brought


def _trusted() -> Path:
    state = os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state")
    return Path(state) / "hrl_control" / "trusted"
