"""The error that a user can mend, and how it reaches them."""

import difflib
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


class UserError(ValueError):
    """A mistake in the user's input. The message names the cause and the remedy."""


def unknown(kind: str, name: object, valid: Iterable[str]) -> UserError:
    """Return the error for a name that is not among the valid ones."""
    names = sorted(valid)
    close = difflib.get_close_matches(str(name).lower(), names, n=1)
    hint = f"did you mean '{close[0]}'? " if close else ""
    return UserError(f"unknown {kind} '{name}': {hint}Choose from: {', '.join(names) or 'none'}")


@contextmanager
def about(subject: object) -> Iterator[None]:
    """Say which file or key the block's errors are about."""
    try:
        yield
    except UserError as error:
        raise UserError(f"{subject}: {error}") from None


def exit_status(program: Callable[[], int]) -> int:
    """Run a program, turning a user's mistake into one message and status 2."""
    try:
        return program()
    except (UserError, OSError) as error:
        print(f"hrl: error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except Exception as error:  # It may be in a user's own task or cost.
        frames = traceback.extract_tb(error.__traceback__)
        libraries = sysconfig.get_path("purelib"), sysconfig.get_path("stdlib"), str(PACKAGE), "<"
        own = [frame for frame in frames[1:] if not frame.filename.startswith(libraries)]
        place = (own or frames)[-1]
        print(f"hrl: error: {error!r} at {place.filename}:{place.lineno}", file=sys.stderr)
        return 2 if own else 1
