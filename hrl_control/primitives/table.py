"""A table of numbers, as people and their programs save it. It is read a block at a time."""

from array import array
from contextlib import suppress
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hrl_control.core.contract import Vector
from hrl_control.core.errors import UserError
from hrl_control.primitives import cells
from hrl_control.primitives.heading import Heading
from hrl_control.primitives.layout import layout_of
from hrl_control.primitives.lines import blocks, records

MAX_BYTES = 100_000_000
MAX_NUMBERS = 20_000_000
MAX_COLUMNS = 10_000
HEAD = 1000  # rows, from which the layout and the kind of each column are taken


class Column(NamedTuple):
    heading: Heading
    cell: int
    element: int | None  # its place in a cell that holds a vector
    head: list[str]  # its first cells


class Numbers(NamedTuple):
    values: Vector  # shaped (rows, columns), with NaN for an empty cell
    lines: NDArray[np.int32]
    first_empty: dict[int, int]  # the line, for each column that has an empty cell


class Table:
    def __init__(self, path: Path) -> None:
        if path.stat().st_size > MAX_BYTES:
            raise UserError(f"larger than the limit of {MAX_BYTES} bytes; save fewer rows")
        self._path = path
        early = (records(*block) for block in islice(blocks(path), 4))
        if not (head := list(islice(chain.from_iterable(early), HEAD))):
            raise UserError("it has no rows")
        self._separator = cells.separator_of(head[max(len(head) * 3 // 4 - 1, len(head) // 2)][1])
        rows = [cells.split(line, self._separator, number) for number, line in head]
        if max(map(len, rows)) > MAX_COLUMNS:
            raise UserError(f"it has more than {MAX_COLUMNS} columns; save only those you need")
        self.header, units, first = layout_of(rows)
        self._repeats = [self.header, *rows[max(first - 2, 0) : first]]
        if not (body := list(filter(self._is_body, rows[first:]))):
            raise UserError("it has no rows of numbers")
        self._first_line, self._width = head[first][0], len(self.header) or max(map(len, body[:10]))
        self._sizes: dict[int, int] = {}
        self.columns: list[Column] = []
        names = self.header or [f"column_{n}" for n in range(1, self._width + 1)]
        for cell, (name, unit) in enumerate(zip_longest(names, units[: len(names)], fillvalue="")):
            self._add(name, unit, cell, [row[cell] if cell < len(row) else "" for row in body])

    def numbers(self, columns: list[Column]) -> Numbers:
        values, lines, first_empty = array("d"), array("i"), dict[int, int]()
        for start, block in blocks(self._path):
            skipped = max(self._first_line - start, 0)
            if rest := block[skipped:]:
                part = self._plain(start + skipped, rest, columns)
                part = part or self._by_cell(start + skipped, rest, columns)
                values.frombytes(part.values.tobytes())
                lines.frombytes(part.lines.tobytes())
                first_empty = part.first_empty | first_empty
            if len(values) > MAX_NUMBERS:
                raise UserError(
                    f"it has more than {MAX_NUMBERS} cells to read; choose fewer with --columns"
                )
        shaped = np.frombuffer(values).reshape(-1, len(columns))
        return Numbers(shaped, np.frombuffer(lines, np.int32), first_empty)

    def _add(self, name: str, unit: str, cell: int, head: list[str]) -> None:
        first = next(filter(None, head), "")
        if not (cells.means_number(first) and (size := len(cells.elements(first)))):
            self.columns.append(Column(Heading.parse(name, unit), cell, None, head))
            return
        self._sizes[cell] = size
        if len(self.columns) + size > MAX_COLUMNS:
            raise UserError(f"its vectors make over {MAX_COLUMNS} columns; delete '{name}'")
        whole, vectors = Heading.parse(name, unit), list(map(cells.elements, head))
        for i in range(size):
            heading = Heading(f"{name}[{i}]", f"{whole.name}[{i}]", whole.label, whole.remark)
            self.columns.append(Column(heading, cell, i, ["".join(v[i : i + 1]) for v in vectors]))

    def _is_body(self, row: list[str]) -> bool:
        return row not in self._repeats and not cells.is_comment(row)

    def _plain(self, start: int, block: list[str], columns: list[Column]) -> Numbers | None:
        """Read a block in one call, if each line is a row of plain numbers or empty cells."""
        wanted, text = {column.cell for column in columns}, "".join(block)
        if self._sizes or "#" in text or text.isspace():
            return None
        separator = self._separator.strip(" ")
        if separator != "," and "." not in text:
            text = text.replace(",", ".")
        if separator and block[0].count(separator) == self._width:
            text = text.replace(f"{separator}\n", "\n")
        full = cells.filled(text, separator) if separator else text
        form = [(str(cell), "f8" if cell in wanted else "U1") for cell in range(self._width)]
        try:
            rows = np.loadtxt(
                full.split("\n"), form, delimiter=separator or None, quotechar='"', ndmin=1
            )
        except ValueError:
            return None
        values = np.column_stack([rows[str(column.cell)] for column in columns])
        if len(rows) != len(block) or (missing := np.isnan(values)).all(axis=1).any():
            return None
        gaps = np.flatnonzero(missing.any(axis=0)).tolist() if full != text else []
        empty = {i: start + int(missing[:, i].argmax()) for i in gaps}
        return Numbers(values, np.arange(start, start + len(rows), dtype=np.int32), empty)

    def _by_cell(self, start: int, block: list[str], columns: list[Column]) -> Numbers:
        lines, flat = [], []
        for line, record in records(start, block):
            if not self._is_body(row := cells.split(record, self._separator, line)):
                continue
            if len(row) > self._width:
                raise UserError(
                    f"row {line} has {len(row)} values for {self._width} columns; if its commas "
                    "are decimal commas, separate the columns by semicolons"
                )
            lines.append(line)
            flat += row + [""] * (self._width - len(row))
        texts = {column.cell: flat[column.cell :: self._width] for column in columns}
        vectors = {c: self._vectors(c, texts[c], lines) for c in texts if c in self._sizes}
        chosen = [
            texts[c.cell]
            if c.element is None
            else vectors[c.cell][c.element :: self._sizes[c.cell]]
            for c in columns
        ]
        comma = not any("." in cell and ":" not in cell for each in chosen for cell in each)
        values = [_parse(*pair, lines, comma) for pair in zip(columns, chosen, strict=True)]
        empty = {i: lines[each.index("")] for i, each in enumerate(chosen) if "" in each}
        return Numbers(np.column_stack(values), np.array(lines, np.int32), empty)

    def _vectors(self, cell: int, texts: list[str], lines: list[int]) -> list[str]:
        """Return the elements of all the vectors, one after the other."""
        size, flat = self._sizes[cell], []
        for line, text in zip(lines, texts, strict=True):
            if len(vector := cells.elements(text) if text else [""] * size) != size:
                raise UserError(
                    f"row {line} has no vector of {size} numbers in column {cell + 1}; mend or "
                    "delete the row"
                )
            flat += vector
        return flat


def _parse(column: Column, texts: list[str], lines: list[int], comma: bool) -> Vector:
    plain = [text.replace(",", ".") for text in texts] if comma else texts
    with suppress(ValueError):
        return np.array([text or "nan" for text in plain], float)
    numbers = np.full(len(texts), np.nan)
    for row, text in enumerate(plain):
        try:
            numbers[row] = cells.number_in(text or "nan")
        except (ValueError, OverflowError):
            if any(column.head) or cells.means_number(text):  # Else it is a column of rare notes.
                raise UserError(
                    f"row {lines[row]} has '{texts[row][:40]}', not a plain number, in column "
                    f"'{column.heading.text}'; mend or delete the row"
                ) from None
    return numbers
