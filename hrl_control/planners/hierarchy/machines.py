"""Abstract machines, made from their declarations."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from hrl_control.core.errors import UserError, about, unknown
from hrl_control.planners.declarations import Machine, State
from hrl_control.planners.hierarchy.language import Scope, Test, build, fact_names, split_call
from hrl_control.planners.planner import Facts, Problem


@dataclass(eq=False)
class Position:
    """A state of a machine. One that neither runs nor chooses anything is a stop."""

    name: str
    run: Callable[[Facts], "Position | int | None"] | None = None  # gives a sub-goal or a start
    choices: dict[str, "Position"] = field(default_factory=dict)
    sees: list[str] = field(default_factory=list)
    exits: list[tuple[Test, "Position"]] = field(default_factory=list)
    next: "Position | None" = None


def root_machine(problem: Problem, machines: dict[str, Machine]) -> Position:
    """Return the first state of the root."""
    return build(problem, "machines", machines, _callees, _machine)[-1]


def _callees(machine: Machine) -> Iterator[str]:
    for state in machine.states.values():
        yield state.call
        yield from (text for text in state.choice if text not in machine.states)


def _machine(name: str, given: Machine, scope: Scope[Position]) -> Position:
    positions = {state: Position(f"{name}.{state}") for state in given.states}
    listed = [*positions.values(), Position(f"{name} has stopped")]

    def find(state: str) -> Position:
        if state not in positions:
            raise unknown("state", state, positions)
        return positions[state]

    for number, (state, declared) in enumerate(given.states.items()):
        with about(f"state {state}"):
            position = listed[number]
            position.next = find(declared.next) if declared.next else listed[number + 1]
            position.exits = [(scope.test(test), find(to)) for to, test in declared.unless.items()]
            position.sees = fact_names(scope.problem, declared.sees)
            if declared.action or declared.call:
                position.run = _only_call(declared, scope)
            for text in declared.choice:
                calls = {} if text in positions else scope.calls(text)
                position.choices |= {
                    label: Position(f"{position.name}.{label}", call, next=position.next)
                    for label, call in calls.items()
                } or {text: positions[text]}
    return listed[0]


def _only_call(state: State, scope: Scope[Position]) -> Callable[[Facts], Position | int | None]:
    text, subgoals = state.action or state.call, scope.problem.subgoal_names
    if state.action and text not in subgoals:
        raise unknown("sub-goal", text, subgoals[:50])
    if state.call and text in subgoals:
        raise UserError(f"'{text}' is a sub-goal, so it is an action and not a call")
    first, *others = scope.calls(text).values()
    if others:
        raise UserError(f"'{split_call(text)[0]}' has a parameter, so its call needs an argument")
    return first
