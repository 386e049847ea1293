"""A courier's orders, on the planner's side. Each member of a team keeps the same ones."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from hrl_control.core.contract import Ending, Outcome
from hrl_control.core.seeding import Stream, generator
from hrl_control.tasks.courier import Courier


class Report(NamedTuple):
    """What a courier tells its team after each sub-goal."""

    seed: int
    trial: int
    subgoal: int  # its index, or -1 at the start
    ending: Ending
    state: tuple[float, ...]
    intent: str


class Dispatch:
    def __init__(self, task: Courier, member: int) -> None:
        self._task, self._member = task, member

    def amend(self, outcome: Outcome, reports: Sequence[Report]) -> Outcome:
        """Book a step of the whole team, in its order, and add the parcels to an outcome.

        A trial ends for all as it does for any.
        """
        task, endings = self._task, {each.ending for each in reports}
        if Ending.ABORTED in endings:
            return replace(outcome, ending=Ending.ABORTED)
        if (first := reports[0]).subgoal < 0:
            self._orders = task.new_orders(generator(first.seed, Stream.ORDERS, first.trial))
        for member, report in enumerate(reports):
            task.book(self._orders, member, report.subgoal, report.state)
        state, progress, done, _ = task.situation(self._orders, self._member, outcome.state)
        ending = Ending.FAILURE if Ending.FAILURE in endings else Ending.DONE
        return replace(
            outcome,
            ending=Ending.SUCCESS if done else ending,
            progress=progress,
            state=tuple(state.tolist()),
        )

    def others(self, reports: Sequence[Report]) -> str:
        return " ".join(each.intent for i, each in enumerate(reports) if i != self._member)
