"""The report as one file that needs nothing else."""

from collections.abc import Mapping
from importlib.resources import files
from string import Template
from typing import Any

from pydantic_core import to_json

BUDGET = 2_400_000
"""The numbers of motion on a page, of all its runs together."""
SCRIPTS = ("charts", "animation", "trial", "report")


def page(runs: Mapping[str, dict[str, Any]]) -> bytes:
    def part(name: str) -> str:
        return (files(__package__) / "page" / name).read_text("utf-8")

    data = to_json([{"name": name, **run} for name, run in runs.items()], inf_nan_mode="null")
    data = data.replace(b"<", rb"\u003c")  # so that no text can end the element
    parts = {"style": part("report.css"), "script": "\n".join(part(f"{n}.js") for n in SCRIPTS)}
    halves = part("report.html").split("$data")
    return data.join(Template(half).substitute(parts).encode() for half in halves)
