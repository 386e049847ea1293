"""A run's tables, for Python and as CSV."""

import csv
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

from hrl_control.core.errors import UserError, about, unknown
from hrl_control.reports.recording import STATUSES
from hrl_control.reports.source import Row, Source

TABLES = [*STATUSES.values(), "joints", "commands", "imu", "object"]
FORMULA = ("=", "+", "-", "@", "\t", "\r")


def read_tables(path: str | Path, *names: str, topic: str = "") -> dict[str, list[Row]]:
    """Return the named tables of a run's folder or a bag, or all, each as a list of rows."""
    for name in set(names) - set(TABLES):
        raise unknown("table", name, TABLES)
    tables = defaultdict[str, list[Row]](list, {name: [] for name in names})
    with about(path):
        for name, row in Source(Path(path).expanduser(), topic):
            if name in (names or TABLES):
                tables[name].append(row)
    return dict(tables)


def write_tables(source: Source, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        raise UserError(f"{folder} is not empty, and is never overwritten; choose another folder")
    writers: dict[str, csv.DictWriter[str]] = {}
    with ExitStack() as stack:
        for name, row in source:
            if name not in writers:
                file = stack.enter_context((folder / f"{name}.csv").open("w", newline=""))
                columns = list(row)
                if name == "subgoals" and source.recording:  # A move has no targets.
                    columns += [f"target/{joint}" for joint in source.recording.joints]
                columns = list(dict.fromkeys(columns))
                writers[name] = csv.DictWriter(file, columns, extrasaction="ignore")
                writers[name].writerow({column: _inert(column) for column in columns})
            writers[name].writerow({key: _inert(value) for key, value in row.items()})


def _inert(value: object) -> object:
    """Keep a spreadsheet from taking text for a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA) else value
