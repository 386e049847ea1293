"""What the planners that keep a table share, and the plainest of them."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from pydantic import TypeAdapter

from hrl_control.core.contract import Arrays, Vector
from hrl_control.core.errors import UserError
from hrl_control.core.resources import plug_in
from hrl_control.planners.declarations import Hierarchy
from hrl_control.planners.planner import MAX_SIGNALS, Planner, Problem, Step
from hrl_control.planners.settings import PlannerSettings
from hrl_control.planners.tabular.table import Attempt, Rows, Table

Notes = dict[str, list[str]]
_STORED = TypeAdapter(tuple[Rows, Notes])


def read_table(arrays: Arrays) -> tuple[Rows, Notes]:
    return _STORED.validate_json(arrays["table"].tobytes()) if "table" in arrays else ({}, {})


class Seen:
    """A state as a table sees it."""

    def __init__(self, problem: Problem, state: Vector, others: str) -> None:
        self.facts, self.others = problem.facts(state), others
        self.available: list[bool] = problem.available(state).tolist()
        self.known: dict[object, Any] = {}
        """What has been worked out from it."""

    def key(self, names: Iterable[str]) -> str:
        return " ".join([f"{name}={self.facts[name]}" for name in names])


class Tabular(Planner):
    """Learns only while it explores, so that a test trial shows what `hrl eval` will."""

    def __init__(
        self, problem: Problem, settings: PlannerSettings, hierarchy: Hierarchy | None
    ) -> None:
        hierarchy = hierarchy or Hierarchy()
        if (source := hierarchy.source) and not isinstance(hierarchy := plug_in(source), Hierarchy):
            raise UserError(f"hierarchy.source must name a Hierarchy, and {source} is none")
        self.problem, self.table = problem, Table(settings)
        self.subgoals = {name: index for index, name in enumerate(problem.subgoal_names)}
        self.notes = Notes()
        """What it remembers beside its table."""
        self._weighed: Mapping[str, float] = {}
        self._told: Mapping[str, float] = {}  # when the last sub-goal that has ended was chosen
        self._seen: Seen | None = None
        self._signals: dict[str, float] = {}
        self._declare(hierarchy)

    @property
    def settings(self) -> PlannerSettings:
        return self.table.settings

    @settings.setter
    def settings(self, settings: PlannerSettings) -> None:
        self.table.settings = settings

    def begin_trial(self, random: np.random.Generator, explore: bool = True) -> None:
        self.table.random, self.table.explore, self._seen = random, explore, None
        self._begin()

    def choose(self, state: Vector) -> int:
        self._seen = self.see(state)
        return self._choose(self._seen)

    def learn(self, step: Step) -> None:
        seen, self._seen, self.table.error = self._seen or self.see(step.state), None, 0.0
        self._learn(seen, step, self.settings.gamma**step.seconds, self.see(step.next_state))
        self._signals, self._told = {"reward": step.reward}, self._weighed
        if self.table.learning:
            self._signals["td_error"] = self.table.error

    def signals(self) -> dict[str, float]:
        values = ((self.subgoals.get(name, MAX_SIGNALS), x) for name, x in self._told.items())
        return self._signals | {
            f"value/{i}": x for i, x in values if i < MAX_SIGNALS and x > -np.inf
        }

    def to_arrays(self) -> Arrays:
        return {"table": np.frombuffer(_STORED.dump_json((self.table.rows, self.notes)), np.uint8)}

    def restore(self, arrays: Arrays) -> None:
        self.table.rows, self.notes = read_table(arrays)

    def see(self, state: Vector) -> Seen:
        return Seen(self.problem, state, self.others)

    def _offered(self, seen: Seen) -> list[str]:
        return [name for name, index in self.subgoals.items() if seen.available[index]]

    def _pick(self, values: Mapping[str, float]) -> str:
        self._weighed = values
        return self.table.pick(values)

    def _declare(self, hierarchy: Hierarchy) -> None:
        """Take up its part of the user's hierarchy, and refuse any mistake in it."""

    def _begin(self) -> None:
        self.table.replay()

    @abstractmethod
    def _choose(self, seen: Seen) -> int: ...

    @abstractmethod
    def _learn(self, seen: Seen, step: Step, discount: float, after: Seen) -> None: ...


class QLearning(Tabular):
    """Watkins' Q-learning, with no traces, replay or hierarchy: the baseline."""

    def _begin(self) -> None:
        pass

    def _choose(self, seen: Seen) -> int:
        return self.subgoals[self._pick(self.table.values(self._row(seen)))]

    def _learn(self, seen: Seen, step: Step, discount: float, after: Seen) -> None:
        taken = Attempt(
            self._row(seen), self.problem.subgoal_names[step.subgoal], step.reward, discount
        )
        self.table.learn(taken, None if step.terminal else self._row(after))

    def _row(self, seen: Seen) -> str:
        if self not in seen.known:
            seen.known[self] = self.table.row(seen.key(self.problem.variables), self._offered(seen))
        return seen.known[self]
