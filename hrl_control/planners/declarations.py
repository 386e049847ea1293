"""The hierarchies that a user declares, in a task file or in Python."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from hrl_control.core.errors import UserError
from hrl_control.core.settings import Settings, setting

Name = Annotated[str, Field(pattern=r"^\w+$")]


class Routine(Settings):
    parameter: Annotated[dict[Name, Any], Field(max_length=1)] = setting(
        {}, "Its name, and a list of its values or the fact whose values it takes."
    )


class Behaviour(Routine):
    children: list[str] = setting(
        [], "The sub-goals and calls to choose from. Empty: all sub-goals."
    )
    when: Any = setting({}, "The condition under which it may start and go on.")
    until: Any = setting(None, "The condition that is its goal, and ends it.")
    sees: list[str] | None = setting(None, "The facts that its values depend on. null: the cell.")


class Option(Behaviour):
    policy: Any = setting(
        None, "Each child with its condition; the first that holds is taken. null: it is learned."
    )
    ends: Any = setting(None, "A condition that ends it after a step, though it may start there.")
    in_order: bool = setting(
        False, "Run each child once, in order, and skip one that cannot start."
    )
    timeout: int = setting(0, "It ends after this many sub-goals. 0: never.", ge=0)


class Subtask(Behaviour):
    pseudo_reward: float = setting(0.0, "Earned at its goal, and hidden from its parents.")
    sees_after: dict[str, list[str]] = setting(
        {}, "For a child, the facts that matter once it has run, in place of `sees`."
    )
    cooperative: bool = setting(False, "Its values also depend on what the rest of a team does.")


class State(Settings):
    action: str = setting("", "A sub-goal to pursue. It is skipped where it may not start.")
    call: str = setting("", "A machine to run until it stops.")
    choice: list[str] = setting([], "The states, sub-goals or calls to learn a choice among.")
    stop: bool = setting(False, "Return to the caller.")
    next: str = setting("", "The state that follows. Empty: the one listed next, or else a stop.")
    unless: dict[str, Any] = setting({}, "States to go to instead, each with its condition.")
    sees: list[str] | None = setting(None, "The facts that a choice depends on. null: the cell.")

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if sum(map(bool, (self.action, self.call, self.choice, self.stop))) != 1:
            raise UserError("a state needs exactly one of action, call, choice and stop")
        return self


class Machine(Routine):
    states: Annotated[dict[Name, State], Field(min_length=1)]


class Hierarchy(Settings):
    """Options, subtasks and machines each begin with the one named `root`."""

    source: str = setting("", "A Hierarchy in Python, as file.py:name, in place of this section.")
    options: dict[Name, Option] = {}  # noqa: RUF012
    subtasks: dict[Name, Subtask] = {}  # noqa: RUF012
    leaves: dict[str, list[str]] = setting(
        {}, "For MAXQ, the facts that a sub-goal's reward depends on. Others see the cell."
    )
    machines: dict[Name, Machine] = {}  # noqa: RUF012
    levels: list[str] = setting([], "The fact that each feudal level sees, the coarsest first.")
    quest: list[str] = setting([], "The facts that say what the feudal levels are looking for.")
