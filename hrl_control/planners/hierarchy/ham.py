"""HAMQ-learning (Parr and Russell 1997): Q-learning from one choice point to the next."""

from hrl_control.core.errors import UserError
from hrl_control.planners.declarations import Hierarchy
from hrl_control.planners.hierarchy.machines import Position, root_machine
from hrl_control.planners.planner import Step
from hrl_control.planners.tabular.planner import Seen, Tabular
from hrl_control.planners.tabular.table import Attempt

MAX_TRANSITIONS = 1000  # between two sub-goals


class Ham(Tabular):
    """A choice point is the stack of calls, the choice state and the facts that it sees."""

    def _declare(self, hierarchy: Hierarchy) -> None:
        self._start = root_machine(self.problem, hierarchy.machines)

    def _begin(self) -> None:
        super()._begin()
        self._at, self._callers = self._start, list[Position]()
        self._attempt: Attempt | None = None

    def _choose(self, seen: Seen) -> int:
        self._fruitless: set[tuple[str, str]] = set()  # the choices since the last sub-goal
        for _ in range(MAX_TRANSITIONS):
            at = self._at
            if instead := next((to for holds, to in at.exits if holds(seen.facts)), None):
                self._at = instead
            elif at.choices:
                self._at = self._decide(at, seen)
            elif not at.run:  # A root that stops starts again.
                self._at = self._after(self._callers.pop()) if self._callers else self._start
            elif isinstance(child := at.run(seen.facts), Position):
                self._callers.append(at)
                self._at = child
            else:
                self._at = self._after(at)
                if child is not None and seen.available[child]:
                    return child
        raise UserError(
            f"the machines circle through {self._at.name} without an action that may start, at "
            f"{seen.key(seen.facts)}"
        )

    def _learn(self, seen: Seen, step: Step, discount: float, after: Seen) -> None:
        if attempt := self._attempt:
            attempt.add(step.reward, discount)
            if step.terminal:
                self._settle(None)
            elif step.last and attempt.steps > 1:  # It may never end, so it counts as a detour.
                self._settle(attempt.row)

    def _decide(self, at: Position, seen: Seen) -> Position:
        labels = [label for label, each in at.choices.items() if _may_start(each, seen)]
        if not labels:
            return self._after(at)
        stack = " > ".join(each.name for each in (*self._callers, at))
        row = self.table.row(f"{stack}: {seen.key(at.sees)}", labels)
        if self._attempt and (row, self._attempt.choice) in self._fruitless:
            self._attempt.discount = self.settings.gamma  # It led nowhere, as if for a second.
        self._settle(row)
        values = self.table.values(row)
        fresh = {label: x for label, x in values.items() if (row, label) not in self._fruitless}
        self._attempt = Attempt(row, self._pick(fresh or values))
        self._fruitless.add((row, self._attempt.choice))
        return at.choices[self._attempt.choice]

    def _settle(self, next_row: str | None) -> None:
        if self._attempt:
            self.table.learn(self._attempt, next_row)
        self._attempt = None

    @staticmethod
    def _after(position: Position) -> Position:
        assert position.next
        return position.next


def _may_start(position: Position, seen: Seen) -> bool:
    child = position.run(seen.facts) if position.run else position
    return seen.available[child] if isinstance(child, int) else child is not None
