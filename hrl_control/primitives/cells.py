"""The cells of a line of a table, and the numbers in them."""

import csv
import re
from datetime import UTC, datetime

from hrl_control.core.errors import UserError

BLANK = re.compile(r'[\s,;|"]*|```\w*\s*')
NUMBER = re.compile(r"[-+−]?(\d[\d.,]*|[.,]\d+)(e[-+]?\d+)?|[-+]?(nan|inf)", re.IGNORECASE)
DATE = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d")

_ODD_NUMBER = re.compile(  # as spreadsheets show
    r"[-+−(\s$€£]*\.?\d[-\d.,'\s)%]*|#[A-Z/0]+[!?]|#N/A|[-+−]?[\d.,]+ ?(°|deg|rad|[cm]?m)"
)
_CLOCK = re.compile(r"(?:(\d+):)?(\d\d?):(\d\d(?:[.,]\d+)?)")
_VECTOR = re.compile(r"(?<!\w)(?:\[([-+\d\s.,eEnaif]+)\]|\(([-+\d.eE]+(?:, [-+\d.eE]+)+)\))")
_CALL = re.compile(r"(?:np\.float\d+|array|tensor)\((\[[^][]*\]|[^(),]*)[^()]*\)")
_JOIN = "&"  # between the numbers of a vector, as it separates no table's cells


def separator_of(line: str) -> str:
    """Return the separator of a line of data. A space stands for any run of blanks."""
    line = _VECTOR.sub("0", _bare(line))
    for separator in "\t;|":
        if separator in line.strip(" \n"):
            return separator
    words = line.split()
    spaced = len(words) > 1 and all(NUMBER.fullmatch(w) and w[-1] != "," for w in words)
    return "," if "," in line and not spaced else " "


def split(line: str, separator: str, number: int) -> list[str]:
    """Return the cells up to the last that is not empty. A vector such as [1, 2] is one cell."""
    if "[" in line or "(" in line:
        line = _VECTOR.sub(_packed, _bare(line))
    if separator == " ":
        line = re.sub(r" (?=[(\[](?![-+\d.]\S*&))", "", " ".join(line.split()))
    try:
        quoted = '"' in line and next(
            csv.reader([line], delimiter=separator, skipinitialspace=True)
        )
    except csv.Error as error:
        raise UserError(f"row {number} cannot be read: {error}") from None
    cells = list(map(str.strip, quoted or line.split(separator)))
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    return cells


def filled(text: str, separator: str) -> str:
    """Return lines with NaN in each empty cell that follows a separator."""
    for after in (separator, separator, "\n"):  # twice, as the pairs in a run overlap
        text = text.replace(separator + after, f"{separator}nan{after}")
    return text


def elements(cell: str) -> list[str]:
    """Return the numbers of a vector, and none of any other cell."""
    return cell[1:-1].split(_JOIN) if cell[:1] == "[" and cell[-1] == "]" else []


def means_number(cell: str) -> bool:
    cell = (elements(cell) or [cell])[0]
    return bool(NUMBER.fullmatch(cell) or _ODD_NUMBER.fullmatch(cell))


def is_moment(cell: str) -> bool:
    return bool(DATE.match(cell) or _CLOCK.fullmatch(cell))


def is_comment(row: list[str]) -> bool:
    return row[0].startswith("#") and not means_number(row[0])


def number_in(cell: str) -> float:
    """A date is its seconds since 1970, and 0:01:30 is 90."""
    if ":" not in cell:
        return float(cell.replace("−", "-"))
    if clock := _CLOCK.fullmatch(cell):
        return int(clock[1] or 0) * 3600 + int(clock[2]) * 60 + float(clock[3])
    date = datetime.fromisoformat(cell)
    return date.replace(tzinfo=date.tzinfo or UTC).timestamp()


def _bare(line: str) -> str:
    """Take off what Python prints around numbers, as in array([1, 2], dtype=float32)."""
    return _CALL.sub(r"\1", line) if "(" in line else line


def _packed(vector: re.Match[str]) -> str:
    return f"[{_JOIN.join((vector[1] or vector[2]).replace(',', ' ').split())}]"
