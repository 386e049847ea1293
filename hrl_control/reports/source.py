"""A run's folder, or a bag, as rows of tables."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, repeat
from pathlib import Path
from typing import Any

from hrl_control.bags.cdr import nanoseconds
from hrl_control.core.checkpoints import Checkpoints
from hrl_control.core.contract import SECOND
from hrl_control.core.errors import UserError
from hrl_control.reports.recording import TYPES, Recording
from hrl_control.runs.folder import CONFIG, read_config
from hrl_control.runs.history import read_trials

Row = dict[str, Any]
TEXTS = {"trials": "ending", "subgoals": "phase", "outcomes": "ending"}
"""The tables with a column for each value, and the column that a status message goes to."""
NEEDED = {
    "trials": {"trial", "success", "robot_seconds", "progress", "reached", "subgoals"},
    "subgoals": {"id", "trial", "index"},
    "outcomes": {"id", "started", "reached"},
}


class Source:
    """A folder's own table of trials is complete, so it replaces that of its bag."""

    def __init__(self, path: Path, topic: str = "") -> None:
        if not path.exists():
            raise UserError("it does not exist; name a run's folder or a bag")
        self.run = path if (path / CONFIG).is_file() else None
        bag = path / "bag" if self.run else path
        self.recording = None if self.run and not any(bag.glob("*")) else Recording(bag, topic)
        self.config = (
            self.recording.config if self.recording and not self.run else read_config(path)
        )
        checkpoints = Checkpoints(path)
        self.checkpoint = checkpoints.load("planner", checkpoints.latest()) if self.run else {}
        self._first_id = self.malformed = 0
        self._parameters: dict[tuple[str, str], str] = {}

    def stored_trials(self) -> Iterator[tuple[str, Row]]:
        return (("trials", _typed(row)) for row in read_trials(self.checkpoint))

    def __iter__(self) -> Iterator[tuple[str, Row]]:
        yield from self.stored_trials()
        for message in self.recording or ():
            yield from self.rows(*message)

    def rows(self, part: str, time: float, data: bytes) -> Iterator[tuple[str, Row]]:
        assert self.recording
        message = self.recording.decode(part, data)
        if part in TYPES:
            table = "commands" if part in ("array", "trajectory") else part
            yield from ((table, row) for row in self._measured(part, time, message))
        elif not (part == "trials" and self.run):
            try:
                rows = [r for each in message.status for r in self._told(part, time, message, each)]
            except (LookupError, ValueError, TypeError):
                rows, self.malformed = [], self.malformed + 1
            yield from ((part, row) for row in rows)

    def _measured(self, part: str, time: float, message: Any) -> Iterator[Row]:
        assert self.recording
        if part == "joints":
            keys = "position", "velocity", "effort"
            columns = (chain(getattr(message, key).tolist(), repeat(None)) for key in keys)
            for joint, *values in zip(message.name, *columns, strict=False):
                yield {"time": time, "joint": joint, **dict(zip(keys, values, strict=True))}
        elif part == "array":
            for joint, value in zip(self.recording.joints, message.data.tolist(), strict=False):
                yield {"time": time, "sent": time, "joint": joint, "value": value}
        elif part == "trajectory":
            for point in message.points:
                due = time + nanoseconds(point.time_from_start) / SECOND
                for joint, value in zip(message.joint_names, point.positions, strict=False):
                    yield {"time": due, "sent": time, "joint": joint, "value": float(value)}
        else:
            body = message.pose if part == "object" else message
            vectors = {name: x for name, x in vars(body).items() if hasattr(x, "z")}
            yield {"time": time} | {
                f"{name}/{axis}": getattr(vector, axis)
                for name, vector in vectors.items()
                for axis in "xyzw"
                if hasattr(vector, axis)
            }

    def _counted(self, subgoal: int) -> int:
        """Count ids from the first, as a spreadsheet would round off their 19 digits."""
        self._first_id = self._first_id or subgoal
        return subgoal - self._first_id + 1

    def _told(self, table: str, time: float, message: Any, status: Any) -> Iterator[Row]:
        assert self.recording
        values, node = {pair.key: pair.value for pair in status.values}, status.name
        if table in TEXTS:
            row = {"time": time, TEXTS[table]: status.message} | _typed(values)
            row |= {"id": self._counted(row["id"])} if "id" in row else {}
            if not NEEDED[table] <= row.keys():
                raise LookupError(table)
            if table == "outcomes":  # Its own stamps are exact.
                row["time"] = self.recording.seconds(nanoseconds(message.header.stamp))
                row["started"] = self.recording.seconds(row["started"])
            yield row
        elif table == "safety":
            yield {"time": time, "node": node, "reason": status.message}
        else:
            about = {"time": time, "node": node}
            about |= {"id": self._counted(int(status.message))} if table == "learning" else {}
            for name, value in values.items():
                if table == "parameters":
                    about["before"] = before = self._parameters.get((node, name))
                    self._parameters[node, name] = value
                    if before == value:
                        continue
                yield about | {"name": name, "value": _number(value)}


def _typed(row: dict[str, str]) -> Row:
    return {key: text if key == "subgoals" else _number(text) for key, text in row.items()}


def _number(text: str) -> object:
    with suppress(ValueError):
        return int(text) if text.lstrip("-").isdecimal() else float(text)
    return text
