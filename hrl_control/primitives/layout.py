"""Finding the header, the units and the first data among a table's first rows."""

from typing import NamedTuple

from hrl_control.primitives import cells
from hrl_control.primitives.heading import NO_UNIT, Heading
from hrl_control.primitives.units import unit_of


class Layout(NamedTuple):
    header: list[str]  # empty if the table has none
    units: list[str]
    first: int  # the place of the first row of data


def layout_of(rows: list[list[str]]) -> Layout:
    """Pass over titles and comments."""
    typical = rows[len(rows) * 3 // 4]
    width, numbers = len(typical), _count_numbers(typical)
    first = next((i for i, row in enumerate(rows) if _is_data(row, width, numbers)), len(rows))
    while first > 1 and len(rows[first - 1]) > 1 and cells.NUMBER.fullmatch(rows[first - 1][0]):
        first -= 1  # a row of data that is mostly text
    above, units = rows[:first], []
    if len(above) > 1 and _are_units(*(_uncommented(row, width) for row in above[-2:])):
        units = _uncommented(above.pop(), width)
    whole = [names for row in above if len(names := _uncommented(row, width)) >= width]
    # A shorter row is a header too, so that the values it has no names for are refused.
    headers = whole or [row for row in above if len(row) > 1 and not cells.is_comment(row)]
    return Layout(headers[-1] if headers else [], units, first)


def _count_numbers(row: list[str]) -> int:
    return sum(cells.means_number(cell) or cells.is_moment(cell) for cell in row)


def _is_data(row: list[str], width: int, usual_numbers: int) -> bool:
    if cells.is_comment(row) or (numbers := _count_numbers(row)) < min(2, width):
        return False
    if numbers < usual_numbers and any(Heading.parse(cell).is_time for cell in row[:2]):
        return False  # a header such as time,0,1,2
    return numbers >= sum(map(bool, row)) / 2 or (numbers == usual_numbers and len(row) == width)


def _uncommented(row: list[str], width: int) -> list[str]:
    if row[0] in ("#", "%") and len(row) > width:
        return row[1:]
    return [row[0].lstrip("#% "), *row[1:]]


def _are_units(names: list[str], row: list[str]) -> bool:
    """Whether a row is all units, or has a unit of time below a time."""
    if len(row) > len(names):
        return False
    known = [unit_of(cell.strip("[]()")) for cell in row]
    for name, unit in zip(names, known, strict=False):
        if unit and Heading.parse(name).is_time and unit.quantity in ("time", "unconvertible"):
            return True
    unsure = [cell for cell, unit in zip(row, known, strict=True) if not unit]
    if any(unit and unit.quantity in ("length", "angle") for unit in known):
        return not any(Heading.parse(cell).is_time for cell in unsure)
    return all(cell[:1] in "[(" or cell in NO_UNIT for cell in unsure) and bool(unsure)
