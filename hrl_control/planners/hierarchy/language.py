"""The names, conditions and calls in a declared hierarchy."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Any

from hrl_control.core.errors import UserError, about, unknown
from hrl_control.planners.declarations import Routine
from hrl_control.planners.planner import Facts, Problem

MAX_ROUTINES, MAX_DEPTH = 500, 20
ROOT = "root"

Test = Callable[[Facts], float]
type Call[Made] = Callable[[Facts], Made | int | None]
"""Gives a sub-goal's index or a routine, or None if no routine takes the present argument."""


def fact_names(problem: Problem, names: Iterable[str] | None) -> list[str]:
    """Return the names, checked, or those of the cell."""
    names = list(problem.variables if names is None else names)
    for name in names:
        if name not in problem.domains:
            raise unknown("fact", name, problem.domains)
    return names


class Scope[Made]:
    """The inside of one routine, with one value of its parameter."""

    def __init__(self, problem: Problem, made: Mapping[str, Mapping[str, Made]], bound: Facts):
        self.problem, self._made, self._bound = problem, made, bound

    def function(self, function: Callable[[Facts], Any]) -> Callable[[Facts], Any]:
        """A user's function gets the parameter as one more fact."""
        return (lambda facts: function({**facts, **self._bound})) if self._bound else function

    def test(self, condition: object) -> Test:
        """A condition holds if each fact in it has one of its values. None never holds."""
        if callable(condition):
            return self.function(condition)
        if condition is None:
            return lambda _: False
        if not isinstance(condition, dict):
            raise UserError(f"a condition looks like {{fact: value}}, not {condition!r}")
        parts = [self._part(name, condition[name]) for name in fact_names(self.problem, condition)]
        return lambda facts: all(part(facts) for part in parts)

    def calls(self, text: str) -> dict[str, Call[Made]]:
        """Return the calls by label: one, or one for each value if no argument is given."""
        name, argument = split_call(text)
        if name in self.problem.subgoal_names and not argument:
            return {name: always(list(self.problem.subgoal_names).index(name))}
        if name not in self._made:
            raise unknown("name", text, [*self._made, *self.problem.subgoal_names[:50]])
        made = self._made[name]
        if not argument:
            return {label_of(name, value): always(each) for value, each in made.items()}
        if "" in made:
            raise UserError(f"'{name}' has no parameter, so it cannot be called as {text}")
        if argument in self.problem.domains:
            return {label_of(name, argument): lambda facts: made.get(str(facts[argument]))}
        if (value := str(self._bound.get(argument, argument))) not in made:
            raise unknown(f"argument of {name},", value, [*made, *self.problem.domains])
        return {label_of(name, argument): always(made[value])}

    def _part(self, name: str, given: object) -> Test:
        domain, values, others = self.problem.domains[name], set[object](), []
        for value in given if isinstance(given, list) else [given]:
            if not isinstance(value, str | int | float):
                raise UserError(f"'{name}' must be compared with a word or a number, not {value}")
            if value in self._bound:
                values.add(self._bound[str(value)])
            elif value in self.problem.domains:
                others.append(str(value))
            elif value in domain if domain else not isinstance(value, str):
                values.add(value)
            else:
                raise unknown(f"value of {name},", value, map(str, domain[:50] or ["any number"]))

        def holds(facts: Facts) -> bool:
            own = facts[name] if isinstance(facts[name], tuple) else (facts[name],)
            return not values.isdisjoint(own) or any(facts[other] in own for other in others)

        return holds


def build[Declared: Routine, Made](
    problem: Problem,
    section: str,
    declared: Mapping[str, Declared],
    uses: Callable[[Declared], Iterable[str]],
    make: Callable[[str, Declared, Scope[Made]], Made],
) -> list[Made]:
    """Make each routine once for each value of its parameter. The root comes last."""
    with about(f"hierarchy.{section}"):
        if ROOT not in declared or declared[ROOT].parameter:
            raise UserError(f"this planner needs one named '{ROOT}', without a parameter")
        for name in declared.keys() & set(problem.subgoal_names):
            raise UserError(f"'{name}' is the name of a sub-goal; choose another")
        order = _callees_first(
            {
                name: [each for text in uses(routine) if (each := split_call(text)[0]) in declared]
                for name, routine in declared.items()
            }
        )
    made: dict[str, dict[str, Made]] = {name: {} for name in order}
    for name in order:
        with about(f"hierarchy.{section}.{name}"):
            for bound in _bindings(problem, declared[name]):
                if sum(map(len, made.values())) >= MAX_ROUTINES:
                    raise UserError(f"with all values of parameters, at most {MAX_ROUTINES} fit")
                value, scope = "".join(map(str, bound.values())), Scope(problem, made, bound)
                made[name][value] = make(label_of(name, value), declared[name], scope)
    root = made.pop(ROOT)[""]
    return [*(each for instances in made.values() for each in instances.values()), root]


def always[Made](value: Made) -> Callable[[Facts], Made]:
    return lambda _: value


def split_call(text: str) -> tuple[str, str]:
    found = re.fullmatch(r"(\w+) ?\( ?([^()]*?) ?\)", text)
    return (found[1], found[2]) if found else (text, "")


def label_of(name: str, argument: str) -> str:
    return f"{name}({argument})" if argument else name


def _callees_first(callees: Mapping[str, Sequence[str]]) -> list[str]:
    try:
        order = list(TopologicalSorter(callees).static_order())
    except CycleError as error:
        raise UserError(f"the calls form a cycle: {' → '.join(error.args[1][::-1])}") from None
    depths: dict[str, int] = {}
    for name in order:
        depths[name] = 1 + max((depths[each] for each in callees[name]), default=0)
        if depths[name] > MAX_DEPTH:
            raise UserError(f"the calls below '{name}' are more than {MAX_DEPTH} levels deep")
    return order


def _bindings(problem: Problem, routine: Routine) -> list[Facts]:
    for name, values in routine.parameter.items():
        if name in problem.domains:
            raise UserError(f"the parameter '{name}' has the name of a fact; choose another")
        if isinstance(values, str):
            values = list(problem.domains[fact_names(problem, [values])[0]])  # noqa: PLW2901
        if not (values and isinstance(values, list)):
            raise UserError(
                f"the parameter '{name}' needs a list of values, or a fact that has one"
            )
        return [{name: value} for value in values]
    return [{}]
