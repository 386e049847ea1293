"""What the planners that find their own options share."""

from abc import abstractmethod
from collections import Counter
from dataclasses import dataclass

import numpy as np

from hrl_control.core.contract import Arrays
from hrl_control.planners.declarations import Hierarchy
from hrl_control.planners.hierarchy.graph import Node
from hrl_control.planners.hierarchy.options import Options
from hrl_control.planners.planner import Step
from hrl_control.planners.tabular.planner import Seen


@dataclass
class Transition:
    seen: Seen
    step: Step
    after: Seen
    times: int = 0

    def changes(self, variable: str) -> bool:
        return bool(self.seen.facts[variable] != self.after.facts[variable])


class Discovering(Options):
    """Logs each different step, and designs its options from the log before every trial.

    When the design changes, it starts a new table and teaches that the log.
    """

    log: dict[tuple[str, int, str, bool], Transition]

    def _declare(self, hierarchy: Hierarchy) -> None:
        self.log = {}

    def to_arrays(self) -> Arrays:
        steps = [each.step for each in self.log.values()]
        columns = {
            f"log_{name}": np.array([getattr(s, name) for s in steps]) for name in Step._fields
        }
        times = np.array([each.times for each in self.log.values()], int)
        return {**super().to_arrays(), **columns, "log_times": times}

    def restore(self, arrays: Arrays) -> None:
        super().restore(arrays)
        self.log = {}
        for row, times in enumerate(arrays.get("log_times", ())):
            cells = (arrays[f"log_{name}"][row] for name in Step._fields)
            step = Step._make(cell if cell.ndim else cell.item() for cell in cells)
            self._note(self.see(step.state), step, self.see(step.next_state), int(times))

    def by_pace(self) -> list[str]:
        """Return the variables, the one that changes most often first."""
        counts = Counter[str]()
        for each in self.log.values():
            counts.update(
                {name: each.times for name in self.problem.variables if each.changes(name)}
            )
        return sorted(self.problem.variables, key=lambda name: -counts[name])

    def _begin(self) -> None:
        self.nodes, design = self._design()
        if design != self.notes.get("design"):
            table, self.notes["design"] = self.table, design
            table.rows, mode = {}, (table.settings, table.explore)
            table.settings, table.explore = table.settings.changed({"learn": True}), True
            for each in reversed(self.log.values()):
                seen, after = self.see(each.step.state), self.see(each.step.next_state)
                self._learn_step(self.nodes, seen, each.step, after)
            table.settings, table.explore = mode
        super()._begin()

    def _learn(self, seen: Seen, step: Step, discount: float, after: Seen) -> None:
        if self.table.learning:
            self._note(self.see(step.state), step, self.see(step.next_state), 1)
        super()._learn(seen, step, discount, after)

    def _note(self, seen: Seen, step: Step, after: Seen, times: int) -> None:
        cell = self.problem.variables
        key = seen.key(cell), step.subgoal, after.key(cell), step.terminal
        self.log[key] = transition = self.log.pop(key, None) or Transition(seen, step, after)
        transition.times += times
        while len(self.log) > self.settings.memory:
            del self.log[next(iter(self.log))]

    @abstractmethod
    def _design(self) -> tuple[list[Node], list[str]]:
        """Return the nodes, and lines of text that say what was found."""
