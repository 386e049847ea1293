"""The planners of a team, which take their sub-goals in step."""

import time
from collections import defaultdict
from collections.abc import Callable

from diagnostic_msgs.msg import DiagnosticArray

from hrl_control.core.contract import Ending
from hrl_control.core.errors import UserError
from hrl_control.nodes.base import TaskNode
from hrl_control.nodes.io import topics
from hrl_control.nodes.io.messages import MALFORMED, pack, unpack
from hrl_control.subgoals.space import Report


class Team:
    """Calls `on_round` once every member has reported, and `on_join` when one has just started.

    Rounds count from the time at which the last member started, so a restarted one can rejoin.
    """

    def __init__(
        self, node: TaskNode, on_round: Callable[[list[Report]], None], on_join: Callable[[], None]
    ) -> None:
        self._names, self._name = list(node.task.team), node.get_namespace().strip("/")
        if self._name not in self._names:
            raise UserError(f"start each of task.team in its namespace: {', '.join(self._names)}")
        if not node.options.lock_step:
            raise UserError("a team runs only in lock-step simulation, as nothing keeps it apart")
        self.member, self._on_round, self._on_join = (
            self._names.index(self._name),
            on_round,
            on_join,
        )
        self._logger, self._publisher = node.get_logger(), node.offer(topics.TEAM)
        self._begin(time.time_ns())
        node.listen(topics.TEAM, self._on_report)

    @property
    def awaited(self) -> list[str]:
        """Those who have not reported, if this member has."""
        heard = self._heard[self._round]
        return [name for name in self._names if name not in heard and self._name in heard]

    def report(self, report: Report) -> None:
        values = report._asdict() | {"state": " ".join(map(str, report.state))}
        values |= {"epoch": self._epoch, "round": self._round}
        self._publisher.publish(pack(self._name, "report", values, 0))
        self._add(self._round, self._name, report)

    def _begin(self, epoch: int) -> None:
        self._epoch, self._round = epoch, 0
        self._heard = defaultdict[int, dict[str, Report]](dict)

    def _on_report(self, message: DiagnosticArray) -> None:
        try:
            name, values = message.status[0].name, unpack(message)[1]
            keys = "epoch", "round", "seed", "trial", "subgoal"
            epoch, number, seed, trial, index = (int(values[key]) for key in keys)
            row, column = map(float, values["state"].split())
            ending, intent = Ending(values["ending"]), values["intent"]
        except MALFORMED as error:
            self._logger.error(f"Ignoring a malformed report: {error!r}")
            return
        if name == self._name or name not in self._names:
            return
        if epoch > self._epoch:
            self._begin(epoch)
            self._on_join()
        if epoch == self._epoch and self._round <= number <= self._round + 1:
            self._add(number, name, Report(seed, trial, index, ending, (row, column), intent))

    def _add(self, number: int, name: str, report: Report) -> None:
        self._heard[number][name] = report
        if len(self._heard[self._round]) == len(self._names):
            heard, self._round = self._heard.pop(self._round), self._round + 1
            self._on_round([heard[each] for each in self._names])
