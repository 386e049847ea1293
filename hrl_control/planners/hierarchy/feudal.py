"""Feudal Q-learning (Dayan and Hinton 1993).

Each manager sees only its own level's cell and its order. It orders the level below into a
neighbouring cell, or to search here, and rewards it for that alone. The lowest level picks the
sub-goals, and only the highest sees the task's rewards.
"""

from hrl_control.core.errors import UserError, about
from hrl_control.planners.declarations import Hierarchy
from hrl_control.planners.hierarchy.language import fact_names
from hrl_control.planners.planner import Step
from hrl_control.planners.tabular.planner import Seen, Tabular
from hrl_control.planners.tabular.table import Attempt

SEARCH = "search"


class Feudal(Tabular):
    """Its notes are each cell's neighbours, as far as it has come across them."""

    def _declare(self, hierarchy: Hierarchy) -> None:
        with about("hierarchy.levels"):
            self._levels = fact_names(self.problem, hierarchy.levels)
            if len(set(self._levels)) < max(len(self._levels), 2):
                raise UserError(
                    "this planner needs two or more different facts, the coarsest first"
                )
        with about("hierarchy.quest"):
            self._quest = fact_names(self.problem, hierarchy.quest)

    def _begin(self) -> None:
        super()._begin()
        self._orders: list[Attempt] = []

    def _choose(self, seen: Seen) -> int:
        for level in range(len(self._orders), len(self._levels)):
            row = self._row(level, seen)
            self._orders.append(Attempt(row, self._pick(self.table.values(row))))
            if self.table.learning and not self.table.rows[row][self._orders[-1].choice].tries:
                for order in self._orders[:-1]:
                    order.steps = 0  # A manager waits as long as something new is being tried.
        return self.subgoals[self._orders[-1].choice]

    def _learn(self, seen: Seen, step: Step, discount: float, after: Seen) -> None:
        orders, lowest = self._orders, len(self._levels) - 1
        found = step.success or seen.key(self._quest) != after.key(self._quest)
        ended, obeyed, late = [], [], []
        for level, order in enumerate(orders):
            order.add(step.reward, discount)
            here, there = self._cell(level, seen), self._cell(level, after)
            if here != there and level < lowest and self.table.learning:
                self.notes[here] = sorted({*self.notes.get(here, ()), there})
            obeyed.append(found if order.choice == SEARCH else there == order.choice)
            ended.append(found or step.terminal or here != there or level == lowest)
            late.append(order.steps >= self.settings.patience * 2 ** (lowest - level - 1))

        for level in reversed(range(len(orders))):
            # A manager learns nothing from being disobeyed, unless a search was given up.
            given_up = orders[level].choice == SEARCH and orders[level].steps > 1
            counts = obeyed[level] or given_up or level == lowest if ended[level] else late[level]
            if counts:
                self._credit(level, step, after, level > 0 and ended[level - 1], obeyed[level - 1])
        del orders[min(i for i in range(len(orders)) if ended[i] or late[i]) :]

    def _credit(self, level: int, step: Step, after: Seen, over: bool, obeyed: bool) -> None:
        """`over` and `obeyed` are of the order that this level is under."""
        order = self._orders[level]
        order.reward *= level == 0
        if over:
            penalty = -float(self._orders[level - 1].choice != SEARCH)
            order.reward = self.settings.success_reward * (order.discount if obeyed else penalty)
        next_row = None if over or step.terminal else self._row(level, after)
        self.table.learn(order, next_row)

    def _cell(self, level: int, seen: Seen) -> str:
        return seen.key(self._levels[level : level + 1])

    def _row(self, level: int, seen: Seen) -> str:
        cell, order = self._cell(level, seen), self._orders[level - 1].choice if level else SEARCH
        lowest = level == len(self._levels) - 1
        choices = self._offered(seen) if lowest else [*self.notes.get(cell, ()), SEARCH]
        purpose = f"{SEARCH} {seen.key(self._quest)}" if order == SEARCH else f"to {order}"
        return self.table.row(f"{purpose}: {cell}", choices)
