"""HEXQ (Hengst 2002): a level for each variable, from the fastest to the slowest.

An exit is a choice in a state of one level that changes a slower variable or ends the trial.
Each state with an exit gets a sub-MDP that reaches it. Going there and taking the exit is a
choice of the level above, in those of its states in which it has been seen to work.
"""

from collections.abc import Mapping
from functools import partial
from typing import Any

from scipy.cluster.hierarchy import DisjointSet

from hrl_control.planners.discovery.planner import Discovering, Transition
from hrl_control.planners.discovery.search import Search
from hrl_control.planners.hierarchy.graph import Node
from hrl_control.planners.hierarchy.language import always
from hrl_control.planners.planner import Facts, Step
from hrl_control.planners.tabular.planner import Seen

Choices = Mapping[str, Node | int]
Taken = list[tuple[str, Transition]]
"""Logged steps, each with the label of the choice that ended with it."""


class HexQ(Discovering):
    """Where its exits give no way on, or lead in a circle, it searches for another."""

    def _begin(self) -> None:
        super()._begin()
        self._search = Search(self._order[0], self.log.values(), self.table)
        self._searching, self._met = False, set[str]()

    def _choose(self, seen: Seen) -> int:
        if not self._stack:
            self._searching |= not self.nodes[-1].choices(seen)
        return self._search.choose(seen) if self._searching else super()._choose(seen)

    def _learn(self, seen: Seen, step: Step, discount: float, after: Seen) -> None:
        super()._learn(seen, step, discount, after)
        self._search.add(taken := Transition(seen, step, after, 1))
        if any(map(taken.changes, self._order[1:])):
            cell = after.key(self._order)
            self._searching = cell in self._met
            self._met.add(cell)
            self._search.restart()
            if self._searching:
                self._stack.clear()

    def _design(self) -> tuple[list[Node], list[str]]:
        self._order = order = self.by_pace()
        names, nodes, design = self.problem.subgoal_names, list[Node](), list[str]()
        choices: Choices = self.subgoals
        taken: Taken = [(names[each.step.subgoal], each) for each in self.log.values()]
        for level, variable in enumerate(order[:-1]):
            inner, exits = _split(taken, order[level + 1 :])
            children = _offers(variable, choices, inner, exits if level == 0 else None)
            regions = DisjointSet(each.seen.facts[variable] for _, each in taken)
            for _, each in inner:
                regions.add(each.after.facts[variable])
                regions.merge(each.seen.facts[variable], each.after.facts[variable])
            goals: dict[Any, Node] = {}
            above, taken = {}, []
            for label, each in exits:
                if each.step.success or not each.step.terminal:
                    value = each.seen.facts[variable]
                    goal = goals.setdefault(value, _goal(variable, value, children, regions))
                    leave = partial(_offer, variable, choices[label], {value}, True)
                    name = f"{label} at {variable}={value}"
                    above[name] = Node(name, {goal.name: always(goal), label: leave}, in_order=True)
                    taken.append((name, each))
            nodes += goals.values()
            design += [f"level {variable}", *sorted(above)]
            choices = above
        children = _offers(order[-1], choices, taken, [] if len(order) == 1 else None)
        return [*nodes, Node("root", children, order[-1:])], [*design, f"level {order[-1]}"]


def _split(taken: Taken, slower: list[str]) -> tuple[Taken, Taken]:
    """Return the steps that stay within a level, and its exits."""
    parts: tuple[Taken, Taken] = [], []
    for label, each in taken:
        parts[each.step.terminal or any(map(each.changes, slower))].append((label, each))
    return parts


def _offers(variable: str, choices: Choices, inner: Taken, exits: Taken | None) -> dict[str, Any]:
    """Offer each choice where it stayed within the level or, given `exits`, wherever it is none."""
    places: dict[str, set[Any]] = {label: set() for label in sorted(choices)}
    for label, each in inner if exits is None else exits:
        places[label].add(each.seen.facts[variable])
    return {
        label: partial(_offer, variable, choices[label], values, exits is None)
        for label, values in places.items()
    }


def _offer(variable: str, child: Node | int, values: set[Any], inside: bool, facts: Facts) -> Any:
    return child if (facts[variable] in values) == inside else None


def _goal(variable: str, value: Any, children: dict[str, Any], regions: Any) -> Node:
    """Return the sub-MDP that reaches a state, from its region or from a state not yet seen."""
    return Node(
        f"to {variable}={value}",
        children,
        [variable],
        when=lambda f: f[variable] not in regions or regions.connected(f[variable], value),
        until=lambda facts: facts[variable] == value,
    )
