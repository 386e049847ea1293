"""Making sure that a command replaces nothing but an earlier output of the same kind."""

import re
from collections.abc import Iterable
from pathlib import Path

from hrl_control.core.errors import UserError

ROLL_OUT_START = "0e-0"
"""A roll-out's first time. Any program reads it as 0, and no recorder writes a 0 in this way."""

HEAD = 100_000  # bytes, in which a file shows its kind
SIGNATURES = {
    "skill": rb"(?ms)(?=.*^version: )(?=.*^kind: \W?(discrete|pose|rhythmic))(?=.*^weights:)",
    "roll-out": rb"time,.*\n" + ROLL_OUT_START.encode() + b",",
    "picture": rb"\x89PNG|%PDF-1\.4\n%\xac\xdc|<\?xml[^<]*(<![^<]*)*<svg",  # Matplotlib's PDF
    "animation": rb"GIF8[79]a",
    "report": rb"(?s)<!doctype html>.{,500}<title>hrl_control report</title>",
}


def check_output(path: Path, kind: str, inputs: Iterable[Path] = ()) -> None:
    """Refuse a path that a file of this kind must not be written to, and make its folder."""
    if path.is_dir() or path.name == "..":
        raise UserError(f"{path} is a folder; name the file to write the {kind} to")
    for source in filter(Path.exists, inputs):
        if path.exists() and path.samefile(source):
            raise UserError(f"writing {path} would overwrite the input; choose another name")
        if _is_in_bag(path, source):
            raise UserError(f"{path} is inside a bag that is an input; choose another folder")
    if path.exists() and not _is_replaceable(path, kind):
        raise UserError(
            f"{path} exists and is no {kind} from hrl, so it is kept; choose another name, or "
            "delete it first"
        )
    path.parent.mkdir(parents=True, exist_ok=True)


def _is_in_bag(path: Path, source: Path) -> bool:
    """The source may be a bag, or a run's folder that holds one."""
    folder = path.resolve().parent
    return folder.is_relative_to(source.resolve()) and any(
        any(folder.glob(pattern)) for pattern in ("*.mcap*", "*.db3*")
    )


def _is_replaceable(path: Path, kind: str) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(HEAD)
    return not head or bool(re.match(SIGNATURES[kind], head))
