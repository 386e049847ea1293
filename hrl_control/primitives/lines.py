"""The lines of a table, a block at a time, so that a large one is never in memory as text."""

from collections.abc import Iterator
from pathlib import Path

from hrl_control.core.errors import UserError
from hrl_control.primitives import cells

BLOCK = 1_000_000  # characters, and the longest line


def blocks(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Yield lines, with the number of the first. A block does not end within a vector."""
    start = 1
    try:
        with path.open(encoding="utf-8-sig") as file:
            while lines := file.readlines(BLOCK):
                while _continues(lines) and (line := file.readline()):
                    lines.append(line)
                if max(map(len, lines)) > BLOCK:
                    raise UserError(f"it has a line of over {BLOCK} characters, so it is no table")
                yield start, lines
                start += len(lines)
    except UnicodeDecodeError:
        raise UserError("not UTF-8 text; save it as 'CSV UTF-8'") from None


def _continues(lines: list[str]) -> bool:
    """Whether the last line is within a quoted vector, which NumPy breaks into several lines."""
    for line in lines[:-200:-1]:
        if "]" in line or '"[' in line:
            return line.rfind('"[') > line.rfind("]")
    return False


def records(start: int, block: list[str]) -> Iterator[tuple[int, str]]:
    """Yield each row that is not empty as one line, with its number."""
    parts: list[str] = []
    for number, line in enumerate(block, start):
        if parts or '"[' in line:
            parts.append(line)
            if not _continues(parts) or number == start + len(block) - 1:
                yield number + 1 - len(parts), "".join(parts).replace("\n", " ")
                parts = []
        elif not cells.BLANK.fullmatch(line):
            yield number, line
