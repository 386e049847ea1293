"""Ending on SIGINT and SIGTERM at a point of the program's own choosing."""

import signal


class Interrupt:
    """Once made, the two signals only set `status`, so clean-up is never cut short."""

    def __init__(self) -> None:
        self.status = 0
        """The exit status that a shell expects: 0 until a signal has come."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._note)

    def __call__(self) -> bool:
        return bool(self.status)

    def _note(self, number: int, _frame: object) -> None:
        self.status = 128 + number
