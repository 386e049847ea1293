"""The orders of a trial. Their parcels exist only here, so loading one is a wait at its station."""

import numpy as np

NONE = -1


class Orders:
    """An order stays open until it is delivered, and then one opens at another station.

    Stations and couriers are numbers. A courier finds a parcel gone only at its station.
    """

    def __init__(
        self, stations: int, depot: int, orders: int, couriers: int, random: np.random.Generator
    ) -> None:
        """Every parcel goes to `depot`, unless that is NONE."""
        self._stations, self._depot, self._random = stations, depot, random
        self.open: dict[int, int] = {}
        """The destination of the order at each station that has one."""
        self.carried = [NONE] * couriers  # each one's source
        self.delivered = [0] * couriers
        for _ in range(orders):
            self._add()

    def load(self, courier: int, station: int) -> None:
        if self._may_load(courier, station):
            self.carried[courier] = station

    def unload(self, courier: int, station: int) -> None:
        if self.open.get(self.carried[courier]) == station:
            self._add()
            del self.open[self.carried[courier]]
            self.carried[courier] = NONE
            self.delivered[courier] += 1

    def progress(self, courier: int) -> float:
        return self.delivered[courier] + (self.carried[courier] != NONE) / 2

    def state(self, courier: int, station: int) -> tuple[int, int, int, int]:
        """Return its parcel's station, or NONE if aboard, and destination; then a bit for each
        station with an order, and whether it may load here. Until it does, the oldest is its own.
        """
        carried, bits = self.carried[courier], sum(1 << source for source in self.open)
        own = next(iter(self.open.items())) if carried == NONE else (NONE, self.open[carried])
        return *own, bits, self._may_load(courier, station)

    def _may_load(self, courier: int, station: int) -> bool:
        return self.carried[courier] == NONE and station in self.open.keys() - self.carried

    def _add(self) -> None:
        source = self._other_than(self._depot, *self.open)
        self.open[source] = self._other_than(source) if self._depot == NONE else self._depot

    def _other_than(self, *taken: int) -> int:
        stations = [each for each in range(self._stations) if each not in taken]
        return stations[self._random.integers(len(stations))]
