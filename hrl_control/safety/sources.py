"""Telling that two publishers report one joint, though a message does not name its publisher."""

import math
from collections.abc import Sequence

MEMORY = 3.0  # s in which a joint's messages must clash twice. A restart of its driver is once.


class Sources:
    """One publisher lists the same joints each time, in messages whose numbers rise."""

    def __init__(self, joints: Sequence[str]) -> None:
        self._last: dict[bytes, tuple[list[bytes], int]] = {}
        self._clashes = {name.encode(): (-math.inf, -math.inf) for name in joints}

    def hear(self, names: list[bytes], number: int, now: float) -> None:
        for name in self._clashes.keys() & names:
            listed, before = self._last.get(name, (names, -1))
            if listed != names or number <= before:
                self._clashes[name] = self._clashes[name][1], now
            self._last[name] = names, number

    def contested(self, now: float) -> list[str]:
        return [name.decode() for name, (at, _) in self._clashes.items() if now - at < MEMORY]
