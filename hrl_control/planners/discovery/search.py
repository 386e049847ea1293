"""Looking for an exit, by what is known of how the fastest variable moves."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from typing import Any

from hrl_control.planners.discovery.planner import Transition
from hrl_control.planners.tabular.planner import Seen
from hrl_control.planners.tabular.table import Table


class Search:
    """Visits every place. There it tries each move once ever, and any other sub-goal once a search.

    A place is a value of the variable, and a move is a sub-goal that has changed it.
    """

    def __init__(self, variable: str, log: Iterable[Transition], table: Table) -> None:
        self._variable, self._table = variable, table
        self._ends = defaultdict[Any, dict[int, Counter[Any]]](dict)
        self._ways = defaultdict[Any, dict[int, Any]](dict)  # the likeliest of the ends
        self._moves: set[int] = set()
        self.restart()
        for each in log:
            self.add(each)
        self.restart()

    def restart(self) -> None:
        self._left: dict[Any, list[int]] = {}  # to try, in each place that this search has seen
        self._tried: set[tuple[Any, int]] = set()

    def add(self, taken: Transition) -> None:
        here, subgoal = taken.seen.facts[self._variable], taken.step.subgoal
        ends = self._ends[here].setdefault(subgoal, Counter())
        ends[taken.after.facts[self._variable]] += taken.times
        self._ways[here][subgoal] = max(sorted(ends), key=ends.__getitem__)
        self._tried.add((here, subgoal))
        if taken.changes(self._variable):
            self._moves.add(subgoal)

    def choose(self, seen: Seen) -> int:
        here, offered = seen.facts[self._variable], [i for i, x in enumerate(seen.available) if x]
        others = [i for i in offered if i not in self._moves and (here, i) not in self._tried]
        fresh = others + [i for i in offered if i in self._moves and i not in self._ways[here]]
        self._left[here] = fresh[1:]
        wanted = others or fresh or self._towards_the_unseen(here)
        return int(self._table.pick({str(i): i in wanted for i in offered}))

    def _towards_the_unseen(self, here: Any) -> list[int]:
        firsts, queue = {here: list[int]()}, deque([here])
        while queue:
            place = queue.popleft()
            if self._left.get(place, True):
                return firsts[place]
            for subgoal, end in sorted(self._ways[place].items()):
                if end not in firsts:
                    firsts[end] = firsts[place] or [subgoal]
                    queue.append(end)
        self.restart()
        return []
