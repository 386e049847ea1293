"""A demonstration from a table: which column is the time, and in what unit."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from hrl_control.contract import Vector
from hrl_control.errors import UserError
from hrl_control.primitives import checks
from hrl_control.primitives.demonstration import Demonstration, find
from hrl_control.primitives.table import Table

UNITS = {"ms": 1e-3, "millis": 1e-3, "us": 1e-6, "µs": 1e-6, "micros": 1e-6, "ns": 1e-9, "min": 60}
TIME_WORDS = {"t", "time", "times", "timestamp", "stamp", "sec", "secs", "seconds", "epoch", *UNITS}
COUNTERS = {"", "#", "index", "row", "sample", "seq"}


def read_table(
    path: Path, columns: Sequence[str] = (), time: str = "", rate: float | None = None
) -> Demonstration:
    """Read the named or numbered columns, or else all that hold numbers."""
    table = Table.read(path)
    full = table.header or [f"column_{number}" for number in range(1, table.width + 1)]
    names = [re.sub(r"\s*[(\[][^()\[\]\d]*[)\]]$", "", name) for name in full]  # without units

    def place(name: str) -> int:
        if name.isdecimal() and name not in names and 1 <= int(name) <= len(names):
            return int(name) - 1
        return find(name, full if name in full else names, "column")

    if not table.rows:
        raise UserError("it has no rows of numbers")
    times = [i for i, name in enumerate(names) if _is_time(name)]
    if time or not (table.header or rate):
        times = [place(time) if time else 0]
    if not rate and len(times) != 1:
        raise UserError(
            f"{'several' if times else 'none'} of the columns {', '.join(names)} could be the "
            "time; name it with --time, or give the rows' --rate"
        )
    axes = [place(name) for name in columns] or [
        i
        for i, name in enumerate(names)
        if i not in times and not _is_time(name) and name.lower() not in COUNTERS
        if table.has_numbers(i)
    ]
    values = table.numbers(axes if rate else [*axes, times[0]]).reshape(len(table.rows), -1)
    if rate:
        t = np.arange(len(values)) / checks.positive(rate, "the rate")
    else:
        t, values = _in_seconds(values[:, -1], full[times[0]]), values[:, :-1]
    t, position = checks.samples(t, values, lambda row: f"row {table.lines[row]}")
    return Demonstration(t, position, checks.axis_names([names[i] for i in axes], len(axes)))


def _words(name: str) -> list[str]:
    return re.findall(r"[a-zµ]+|\d+", name.lower())


def _is_time(name: str) -> bool:
    words = set(_words(name))
    return bool(words & TIME_WORDS - {"min"}) and words <= TIME_WORDS | {"s", "header", "elapsed"}


def _in_seconds(times: Vector, name: str) -> Vector:
    """Take the unit from the column's name or, for a time since 1970, from its size."""
    units = [UNITS[word] for word in _words(name) if word in UNITS]
    units += [unit for unit in (1e-9, 1e-6, 1e-3) if times[0] * unit > 1e8]
    return (times - np.nan_to_num(times[0])) * (units[0] if units else 1)
