"""Rooms that are drawn as text."""

import itertools
import string
from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np
from scipy import ndimage

from hrl_control.core.errors import UserError

MAX_SIDE = 200
WALL, FLOOR = "#", "."
STEPS = {"north": (-1, 0), "south": (1, 0), "east": (0, 1), "west": (0, -1)}

Cell = tuple[int, int]
"""A row and a column, from 0. The middle of a cell is at x = column and y = -row, in cells."""


class FloorPlan:
    """A wall is #, the floor is a dot, and a letter is a station. All around it is wall."""

    def __init__(self, text: str, cell_size: float) -> None:
        self.cell_size, signs = cell_size, _signs(text)
        self.free = signs != WALL
        self.stations: dict[str, Cell] = {}
        for row, column in np.argwhere(self.free & (signs != FLOOR)).tolist():
            if (name := str(signs[row, column])) in self.stations:
                raise UserError(f"station {name} is drawn again in row {row + 1}; keep one")
            self.stations[name] = row, column
        self.stations = dict(sorted(self.stations.items()))
        if len(self.stations) < 2:
            raise UserError("it needs at least two stations, each drawn as a letter")
        parts, first = ndimage.label(self.free)[0], min(self.stations)
        for row, column in np.argwhere(self.free & (parts != parts[self.stations[first]])):
            raise UserError(
                f"no way leads from station {first} to row {row + 1}, column {column + 1}; "
                f"open a door, or fill it with {WALL}"
            )
        self.cells: list[Cell] = [(row, column) for row, column in np.argwhere(self.free).tolist()]

    def is_free(self, cell: Cell) -> bool:
        (row, column), (rows, columns) = cell, self.free.shape
        return 0 <= row < rows and 0 <= column < columns and bool(self.free[cell])

    def centre(self, cell: Sequence[float]) -> tuple[float, float]:
        return cell[1] * self.cell_size, -cell[0] * self.cell_size

    def cell_at(self, point: Sequence[float]) -> Cell:
        return round(-point[1] / self.cell_size), round(point[0] / self.cell_size)

    def rooms(self) -> dict[Cell, int]:
        """Number the rooms from 1. A cell between two walls belongs to the nearest room."""
        wall = ~np.pad(self.free, 1)
        narrow = (wall[:-2, 1:-1] & wall[2:, 1:-1]) | (wall[1:-1, :-2] & wall[1:-1, 2:])
        numbers = ndimage.label(self.free & ~narrow)[0]
        rooms = {cell: int(numbers[cell]) for cell in self.cells if numbers[cell]}
        queue = deque(rooms := rooms or {self.cells[0]: 1})
        while queue:
            for other in neighbours(cell := queue.popleft()):
                if self.is_free(other) and other not in rooms:
                    rooms[other] = rooms[cell]
                    queue.append(other)
        return rooms

    def walls(self) -> Iterator[tuple[tuple[float, float], tuple[float, float]]]:
        """Yield the centre and the size of each run of wall along a row."""
        for row, line in enumerate(self.free.tolist()):
            column = 0
            for free, run in itertools.groupby(line):
                length = len(list(run))
                if not free:
                    middle = self.centre((row, column + (length - 1) / 2))
                    yield middle, (length * self.cell_size, self.cell_size)
                column += length


def neighbours(cell: Cell) -> list[Cell]:
    """In the order of `STEPS`."""
    return [(cell[0] + down, cell[1] + right) for down, right in STEPS.values()]


def _signs(text: str) -> np.ndarray:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if max(len(lines), *map(len, lines), 0) > MAX_SIDE:
        raise UserError(f"it has more than {MAX_SIDE} rows or columns")
    for number, line in enumerate(lines, 1):
        for sign in sorted(set(line) - {WALL, FLOOR, *string.ascii_letters}):
            raise UserError(
                f"row {number} has {sign!r}; draw a wall as {WALL}, the floor as {FLOOR} and a "
                "station as a letter, in a block that begins with 'map: |'"
            )
        if len(line) != len(lines[0]):
            raise UserError(f"row {number} has {len(line)} cells, and row 1 has {len(lines[0])}")
    return np.array([list(line.upper()) for line in lines or [WALL]])
