"""Ending on SIGINT and SIGTERM at a point of the program's own choosing."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

PATIENCE = 1.0  # s


class Interrupt:
    """Once made, the two signals only set `status`, so clean-up is never cut short.

    A program that does not ask within `PATIENCE`, as while Numba compiles, gets KeyboardInterrupt.
    """

    def __init__(self) -> None:
        self.status = 0
        """The exit status that a shell expects: 0 until a signal has come."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._note)

    def __call__(self) -> bool:
        if self.status:
            signal.setitimer(signal.ITIMER_REAL, 0)
        return bool(self.status)

    def _note(self, number: int, _frame: object) -> None:
        if not self.status:
            signal.signal(signal.SIGALRM, signal.default_int_handler)
            signal.setitimer(signal.ITIMER_REAL, PATIENCE)
        self.status = 128 + number


@contextmanager
def postponed() -> Iterator[None]:
    """Let a SIGINT take effect only at the end of the block."""
    heard = []
    handler = signal.signal(signal.SIGINT, lambda *_: heard.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
    if heard:
        signal.raise_signal(signal.SIGINT)
