"""Which columns of a table are its time, its axes and its episodes."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from hrl_control.core.errors import UserError
from hrl_control.primitives import cells
from hrl_control.primitives.demonstration import find
from hrl_control.primitives.table import Column

_WHOLE = re.compile(r"(-?\d+([.,]0*)?)?|\d\.\d+e\+\d+")


def named(name: str, columns: list[Column]) -> list[Column]:
    """Return the column with this heading, name or number, or all those of a vector."""
    for spelling in ("text", "name", "joint"):
        names = [getattr(column.heading, spelling) for column in columns]
        if name.lower() in map(str.lower, filter(None, names)):
            return [columns[find(name, names, "column")]]
    element = re.compile(re.escape(name) + r"(\[\d+\]|[._/]\d+)", re.IGNORECASE)
    found = [c for c in columns if any(map(element.fullmatch, (c.heading.text, c.heading.name)))]
    if not found and name.isdecimal():
        found = [column for column in columns if column.cell == int(name) - 1]
    return found or [columns[find(name, [column.heading.name for column in columns], "column")]]


def time_columns(columns: list[Column], name: str = "") -> list[Column]:
    """Return the time's column, or two: whole seconds, and their fraction."""
    times = [column for column in columns if column.heading.is_time]
    # The recorder's own time is there in every row, unlike a message's stamp.
    times = [column for column in times if "header" not in column.heading.words] or times
    times = times or [column for column in columns if column.heading.ends_in_time]
    times = [column for column in times if not column.heading.is_counted] or times
    times = [column for column in times if column.heading.text == "__time"] or times
    if name:
        chosen = named(name, columns)[0]
        pairs = ([chosen, other] for other in columns if _is_pair(chosen, other))
        return next(pairs, [chosen])
    for pair in (times, times[::-1]):
        if len(pair) == 1 or (len(pair) == 2 and _is_pair(*pair)):
            return pair
    raise UserError(
        f"{'several' if times else 'none'} of the columns {listed(times or columns)} could be the "
        "time; name it with --time, or give the rows' --rate"
    )


def default_axes(columns: list[Column], times: list[Column]) -> list[Column]:
    """Return the positions. Of a LeRobot table, that is the measured state and not the action."""
    taken = {column.cell for column in times}
    numeric = [c for c in columns if c.cell not in taken and may_have_numbers(c)]
    axes = [c for c in numeric if c.heading.is_position and not _is_counter(c, taken)]
    if not axes:
        raise UserError(
            f"none of the columns {listed(columns)} holds a position; choose the axes with "
            "--columns"
        )
    for words in (["observation", "state"], ["observation"], ["obs"], ["state"]):
        state = [column for column in axes if column.heading.words[: len(words)] == words]
        if state and (len(words) > 1 or any("action" in c.heading.words[:1] for c in axes)):
            return state
    return axes


def episode_columns(columns: list[Column]) -> list[Column]:
    """Return the column that numbers the episodes, if any, and then LeRobot's task_index."""
    found = [c for c in columns if c.heading.names_episode and any(c.head) and _is_whole(c)]
    tasks = [c for c in columns if c.heading.words == ["task", "index"] and any(c.head)]
    return found[:1] + tasks[:1] if found else []


def axis_names(axes: list[Column]) -> list[str]:
    """Return the shortest names that tell the axes apart."""
    names = [column.heading.joint or column.heading.name for column in axes]
    for spelling in ("name", "text"):
        counts = Counter(names)
        names = [
            getattr(column.heading, spelling) if counts[name] > 1 else name
            for name, column in zip(names, axes, strict=True)
        ]
    return names


def may_have_numbers(column: Column) -> bool:
    return not any(column.head) or any(map(cells.means_number, column.head))


def listed(columns: Sequence[Column]) -> str:
    return ", ".join(column.heading.text for column in columns[:20]) + ", …" * (len(columns) > 20)


def _is_whole(column: Column) -> bool:
    written = all(map(_WHOLE.fullmatch, column.head))
    return written and all(float(cell) % 1 == 0 for cell in column.head if "e" in cell)


def _is_counter(column: Column, times: set[int]) -> bool:
    """A finger may be called index too, but it does not move in whole numbers."""
    heading = column.heading
    if not heading.text or heading.words[:1] == ["unnamed"]:
        return True
    if heading.joint or not _is_whole(column):
        return False
    if heading.names_counter or heading.names_episode:
        return True
    if heading.unit and not heading.is_counted:
        return False
    counts = [cells.number_in(cell.replace(",", ".")) for cell in column.head if cell]
    by_one = len(counts) > 10 and all(b - a == 1 for a, b in pairwise(counts))
    return by_one and (column.cell < min(times, default=0) or bool(heading.unit))


def _is_pair(seconds: Column, fraction: Column) -> bool:
    if not all(c.heading.is_time or c.heading.ends_in_time for c in (seconds, fraction)):
        return False
    unit = fraction.heading.seconds() or 1
    if unit >= 1 or seconds.heading.seconds() != 1 or not all(map(_is_whole, (seconds, fraction))):
        return False
    return all(float(cell.replace(",", ".")) * unit < 1 for cell in fraction.head if cell)
