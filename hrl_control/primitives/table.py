"""A table of numbers, as people and their programs save it."""

import csv
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import zip_longest
from pathlib import Path
from typing import Self

import numpy as np

from hrl_control.contract import Vector
from hrl_control.errors import UserError
from hrl_control.resources import read_limited

MAX_BYTES = 100_000_000

_BLANK = re.compile(r'[\s,;|"]*|```\w*')
_NUMBER = re.compile(r"[-+−]?(\d[\d.,]*|[.,]\d+)(e[-+]?\d+)?|[-+]?(nan|inf)", re.IGNORECASE)
_ODD_NUMBER = re.compile(
    r"[-+−(\s$€£]*\.?\d[-\d.,'\s)%]*|#[A-Z/0]+[!?]|#N/A"
)  # as spreadsheets show
_DATE = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d")


@dataclass
class Table:
    """Cells as text. `header` is empty if the file has none, and `lines` numbers the rows."""

    header: list[str]
    rows: list[list[str]]
    lines: list[int]

    @classmethod
    def read(cls, path: Path) -> Self:
        """Find the separator and the header, passing over titles, comments and empty rows."""
        try:
            text = read_limited(path, MAX_BYTES).decode("utf-8-sig")
        except UnicodeDecodeError:
            raise UserError("not UTF-8 text; save it as 'CSV UTF-8'") from None
        lines = [(n, s) for n, s in enumerate(text.splitlines(), 1) if not _BLANK.fullmatch(s)]
        if not lines:
            raise UserError("it has no rows")
        separator = _separator(lines[max(len(lines) * 3 // 4 - 1, len(lines) // 2)][1])
        rows = [(number, _split(line, separator, number)) for number, line in lines]
        width = len(rows[len(rows) * 3 // 4][1])
        first = next((i for i, (_, row) in enumerate(rows) if _is_data(row, width)), len(rows))
        names, header = _header([row for _, row in rows[:first]], width)
        body = [(n, row) for n, row in rows[first:] if row != names and not _is_comment(row)]
        return cls(header, [row for _, row in body], [number for number, _ in body])

    @property
    def width(self) -> int:
        return len(self.header) or max(map(len, self.rows[:10]), default=0)

    def has_numbers(self, column: int) -> bool:
        return any(map(_means_number, self._cells(column)))

    def numbers(self, columns: list[int]) -> Vector:
        """Return the given columns, shaped (rows, columns). A date is its seconds since 1970."""
        width = self.width
        for line, row in zip(self.lines, self.rows, strict=True):
            if len(row) > width:
                raise UserError(
                    f"row {line} has {len(row)} values for {width} columns; if its commas are "
                    "decimal commas, separate the columns by semicolons"
                )
        cells = [self._cells(column) for column in columns]
        comma = not any("." in cell and not _DATE.match(cell) for each in cells for cell in each)
        return np.array([self._parse(*pair, comma) for pair in zip(columns, cells, strict=True)]).T

    def _cells(self, column: int) -> list[str]:
        return [row[column] if column < len(row) else "" for row in self.rows]

    def _parse(self, column: int, cells: list[str], comma: bool) -> list[float]:
        numbers = []
        for line, cell in zip(self.lines, cells, strict=True):
            try:
                numbers.append(_number(cell.replace(",", ".") if comma else cell))
            except ValueError:
                name = f"'{self.header[column]}'" if self.header else column + 1
                found = f"'{cell[:40]}', not a plain number," if cell else "no value"
                raise UserError(
                    f"row {line} has {found} in column {name}; mend or delete the row"
                ) from None
        return numbers


def _number(cell: str) -> float:
    if cell[4:5] == "-" and _DATE.match(cell):
        date = datetime.fromisoformat(cell)
        return date.replace(tzinfo=date.tzinfo or UTC).timestamp()
    return float(cell.replace("−", "-"))


def _means_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell) or _ODD_NUMBER.fullmatch(cell))


def _separator(line: str) -> str:
    """Return the separator of a line of data. A space stands for any run of blanks."""
    for separator in "\t;|":
        if separator in line.strip():
            return separator
    words = line.split()
    spaced = len(words) > 1 and all(_NUMBER.fullmatch(w) and w[-1] != "," for w in words)
    return "," if "," in line and not spaced else " "


def _split(line: str, separator: str, number: int) -> list[str]:
    line = re.sub(r" (?=[(\[])", "", " ".join(line.split())) if separator == " " else line
    try:
        quoted = '"' in line and next(
            csv.reader([line], delimiter=separator, skipinitialspace=True)
        )
    except csv.Error as error:
        raise UserError(f"row {number} cannot be read: {error}") from None
    cells = [cell.strip() for cell in quoted or line.split(separator)]
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    return cells


def _is_comment(row: list[str]) -> bool:
    return row[0].startswith("#") and not _means_number(row[0])


def _is_data(row: list[str], width: int) -> bool:
    numbers = sum(_means_number(cell) or bool(_DATE.match(cell)) for cell in row)
    return not _is_comment(row) and numbers >= min(2, width) and numbers >= len(row) / 2


def _header(above: list[list[str]], width: int) -> tuple[list[str], list[str]]:
    """Return the row of names among those above the data, alone and with any row of units."""
    whole = [names for row in above if len(names := _uncommented(row, width)) >= width]
    # A shorter row is a header too, so that the values it has no names for are refused.
    rows = whole or [row for row in above if len(row) > 1 and not _is_comment(row)]
    if len(rows) > 1 and all(map(_is_unit, rows[-1])):
        pairs = zip_longest(rows[-2], rows[-1], fillvalue="")
        return rows[-2], [f"{name} ({unit.strip('[]()')})" for name, unit in pairs]
    return (rows[-1], rows[-1]) if rows else ([], [])


def _uncommented(row: list[str], width: int) -> list[str]:
    return (
        row[1:] if row[0] in ("#", "%") and len(row) > width else [row[0].lstrip("#% "), *row[1:]]
    )


def _is_unit(cell: str) -> bool:
    return cell[:1] in "[(" or cell in ("s", "ms", "m", "mm", "rad", "deg", "°", "-")
