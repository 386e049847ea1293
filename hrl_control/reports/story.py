"""What happened in a run, gathered from its rows into what a page shows."""

import math
from array import array
from collections import defaultdict
from typing import Any

from hrl_control.core.contract import Phase
from hrl_control.reports.source import Row

MAX_EVENTS = 1000
RECENT = 100  # sub-goals for which a late message is still awaited


class Columns:
    """A table of numbers that gains a column with its first value."""

    def __init__(self) -> None:
        self.columns: dict[str, array[float]] = {}
        self.length = 0

    def append(self) -> int:
        for column in self.columns.values():
            column.append(math.nan)
        self.length += 1
        return self.length - 1

    def put(self, row: int, name: str, value: Any) -> None:
        if isinstance(value, int | float):
            if name not in self.columns:
                self.columns[name] = array("f" if "/" in name else "d", [math.nan]) * self.length
            self.columns[name][row] = value


class Story:
    """`steps` has a row for each sub-goal, with its outcome and the learners' signals."""

    def __init__(self) -> None:
        self.trials: dict[str, list[Any]] = defaultdict(list)
        self.steps, self.timing = Columns(), Columns()
        self.parameters: list[Row] = []
        self.changes: list[Row] = []
        self.stops: list[Row] = []
        self.counts = dict.fromkeys(("changes", "stops", "aborted"), 0)
        self._rows: dict[object, int] = {}
        self._trial = 0

    def add(self, table: str, row: Row) -> None:
        if table == "trials":
            for name in ("trial", "success", "robot_seconds", "ending", "progress", "reached"):
                self.trials[name].append(row[name])
            self.trials["subgoals"].append(row["subgoals"])
            self.trials["cost"].append(row.get("cost"))
        elif table == "parameters" and row["before"] is None:
            self.parameters.append(row)
        elif table in ("parameters", "safety"):
            kind = "changes" if table == "parameters" else "stops"
            self.counts[kind] += 1
            if self.counts[kind] <= MAX_EVENTS:
                getattr(self, kind).append(row | {"trial": self._trial})
        elif table == "diagnostics" and row["name"] in ("mean_ms", "longest_ms", "missed_ticks"):
            if row["name"] == "missed_ticks":  # It comes first.
                self.timing.put(self.timing.append(), "time", row["time"])
            if self.timing.length:
                self.timing.put(self.timing.length - 1, row["name"], row["value"])
        elif table in ("subgoals", "outcomes", "learning"):
            for name, value in self._step(table, row).items():
                self.steps.put(self._row_of(row["id"]), name, value)

    def _step(self, table: str, row: Row) -> Row:
        if table == "learning":
            return {f"{row['node']}/{row['name']}": row["value"]}
        if table == "outcomes":
            self.counts["aborted"] += row["ending"] == "aborted"
            times = {"start": row["started"], "end": row["time"], "reached": row["reached"]}
            return {} if row["ending"] == "aborted" else times
        self._trial = row["trial"]
        targets = {name: value for name, value in row.items() if name.startswith("target/")}
        phase = {Phase.START: 0, Phase.PURSUE: 1}.get(row["phase"], 2)
        return {"trial": row["trial"], "phase": phase, "index": row["index"], **targets}

    def _row_of(self, subgoal: object) -> int:
        if subgoal not in self._rows:
            self._rows[subgoal] = self.steps.append()
            if len(self._rows) > RECENT:
                del self._rows[next(iter(self._rows))]
        return self._rows[subgoal]
