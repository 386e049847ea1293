"""The parcels of a trial. They exist only here, so loading one is a wait at its station."""

import numpy as np

NONE = -1


class Orders:
    """Stations and couriers are numbers. Each loaded parcel is replaced at another station."""

    def __init__(
        self, stations: int, depot: int, waiting: int, couriers: int, random: np.random.Generator
    ) -> None:
        """Every parcel goes to `depot`, unless that is NONE."""
        self._stations, self._depot, self._random = stations, depot, random
        self.waiting: dict[int, int] = {}
        """The destination of the parcel at each station that has one."""
        self.carried = [NONE] * couriers  # each one's destination
        self.delivered = [0] * couriers
        for _ in range(waiting):
            self._add()

    def load(self, courier: int, station: int) -> None:
        if self.carried[courier] == NONE and station in self.waiting:
            self._add()
            self.carried[courier] = self.waiting.pop(station)

    def unload(self, courier: int, station: int) -> None:
        if self.carried[courier] == station != NONE:
            self.carried[courier] = NONE
            self.delivered[courier] += 1

    def state(self, courier: int) -> tuple[int, int, int]:
        """Return where its parcel is, or NONE if aboard; where it goes; and which stations wait.

        Until it has loaded one, its parcel is the one that has waited longest.
        """
        bits = sum(1 << station for station in self.waiting)
        if self.carried[courier] != NONE:
            return NONE, self.carried[courier], bits
        return *next(iter(self.waiting.items())), bits

    def _add(self) -> None:
        source = self._other_than(self._depot, *self.waiting)
        self.waiting[source] = self._other_than(source) if self._depot == NONE else self._depot

    def _other_than(self, *taken: int) -> int:
        stations = [each for each in range(self._stations) if each not in taken]
        return stations[self._random.integers(len(stations))]
