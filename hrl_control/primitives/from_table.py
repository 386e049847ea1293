"""Demonstrations from a table: in s, m and rad, with any orientation as a quaternion."""

import logging
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from hrl_control.core.contract import Vector
from hrl_control.core.errors import UserError
from hrl_control.primitives import checks
from hrl_control.primitives.axes import Axes
from hrl_control.primitives.columns import (
    default_axes,
    episode_columns,
    may_have_numbers,
    named,
    time_columns,
)
from hrl_control.primitives.demonstration import Demonstration
from hrl_control.primitives.table import Column, Numbers, Table

MAX_EPISODES = 1000


def read_table(
    path: Path,
    columns: Sequence[str] = (),
    time: str = "",
    rate: float | None = None,
    quaternion: Sequence[str] = (),
    angles: str = "",
) -> list[Demonstration]:
    """Read the named or numbered columns, or else all positions. Each episode is one result."""
    table = Table(path)
    if time or (table.header and not rate):
        times = time_columns(table.columns, time)
    else:
        times = [] if rate else table.columns[:1]
    axes = [column for name in columns for column in named(name, table.columns)]
    axes = axes or default_axes(table.columns, times)
    turn = [column for name in quaternion for column in named(name, table.columns)]
    axes += [column for column in turn if column not in axes]
    checks.axis_count(sum(any(column.head) for column in axes) or 1)
    times, episodes = [] if rate else times, episode_columns(table.columns)
    seconds = [column.heading.seconds() for column in times]

    numbers = table.numbers([*axes, *times, *episodes])
    values, rest = np.split(numbers.values, [len(axes)], axis=1)
    absent = [i for i, c in enumerate(axes) if not any(c.head) and np.isnan(values[:, i]).all()]
    absent = [] if columns or len(absent) == len(axes) else absent
    sparse = _is_sparse(table, values, absent)
    _check_full(numbers, [*axes, *times, *episodes], range(len(axes)) if sparse else absent)
    if absent:
        values, axes = (
            np.delete(values, absent, 1),
            [c for i, c in enumerate(axes) if i not in absent],
        )

    meaning, shown = Axes(axes, values, turn, angles), []
    for rows in _episodes(episodes, rest[:, len(times) :]) if episodes else [slice(None)]:
        lines = numbers.lines[rows]
        if rate:
            t = np.arange(len(lines)) / checks.positive(rate, "the rate")
        else:
            t = _in_seconds(rest[rows], seconds)
        shown.append(meaning.demonstration(t, values[rows], lines, sparse))
    for heading in (column.heading for column in axes if column.heading.remark):
        logging.warning(
            f"{path}: '{heading.remark}' is no known unit, so '{heading.text}' is not converted."
        )
    return shown


def _in_seconds(times: Vector, units: list[float | None]) -> Vector:
    """Add up the columns. A time since 1970 that states no unit shows it by its size."""
    first = np.nan_to_num(times[0, : len(units)])
    by_size = next((unit for unit in (1e-9, 1e-6, 1e-3) if first[0] * unit > 1e8), 1)
    return (times[:, : len(units)] - first) @ np.array([unit or by_size for unit in units], float)


def _is_sparse(table: Table, values: Vector, absent: list[int]) -> bool:
    """Whether the rows take turns to fill the columns, as those of several topics do."""
    heads = [c.head for c in table.columns if any(c.head) and may_have_numbers(c)]
    in_head = np.array([[cell.lower() in ("", "nan") for cell in head] for head in heads]).T
    for missing in (in_head, np.delete(np.isnan(values), absent, 1)):
        if missing.any() and (partial := missing.any(axis=1) & ~missing.all(axis=1)).mean() > 0.2:
            changes = (missing[1:] != missing[:-1]).any(axis=1)
            if changes.sum() > 4 or (table.header[:1] == ["__time"] and partial.sum() > 2):
                return True
    return False


def _check_full(numbers: Numbers, columns: list[Column], excused: Sequence[int]) -> None:
    empty = [(line, i) for i, line in numbers.first_empty.items() if i not in excused]
    if empty:
        line, i = min(empty)
        raise UserError(
            f"row {line} has no value in column '{columns[i].heading.text}'; mend or delete the row"
        )


def _episodes(columns: list[Column], numbers: Vector) -> list[slice]:
    if np.ptp(numbers[:, 1:], axis=0).any():
        raise UserError(
            f"its episodes show several tasks ('{columns[1].heading.text}'); save those of one"
        )
    column, labels = columns[0], numbers[:, 0]
    bounds = [0, *np.flatnonzero(np.diff(labels)) + 1, len(labels)]
    if len(bounds) - 1 > min(MAX_EPISODES, len(np.unique(labels))):
        raise UserError(
            f"'{column.heading.text}' changes {len(bounds) - 2} times; a table holds at most "
            f"{MAX_EPISODES} episodes, one after the other, so sort it or save fewer"
        )
    return [slice(*pair) for pair in pairwise(bounds)]
