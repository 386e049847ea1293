"""The contract as standard messages.

Sub-goals, outcomes and trials are diagnostic key-value lists: readable in `ros2 topic echo`,
plotted by name, and exact, since a float's repr reads back as the same float.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from builtin_interfaces.msg import Time
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue

from hrl_control.bags.cdr import nanoseconds
from hrl_control.core.contract import SECOND, Ending, Learner, Outcome, Phase, SubGoal
from hrl_control.subgoals.space import SubGoalSpace


def to_stamp(time: int) -> Time:
    seconds, rest = divmod(time, SECOND)
    return Time(sec=seconds, nanosec=rest)


def pack(name: str, text: str, values: Mapping[str, Any], time: int) -> DiagnosticArray:
    pairs = [KeyValue(key=key, value=str(value)) for key, value in values.items()]
    message = DiagnosticArray(status=[DiagnosticStatus(name=name, message=text, values=pairs)])
    message.header.stamp = to_stamp(time)
    return message


def pack_subgoal(subgoal: SubGoal, space: SubGoalSpace, time: int) -> DiagnosticArray:
    values = {
        "id": subgoal.id,
        "trial": subgoal.trial,
        "index": subgoal.index,
        "explore": int(subgoal.explore),
        "budget_left": subgoal.budget_left,
        **_named("target", _joints(space, subgoal.phase, subgoal.index), subgoal.target),
    }
    return pack("subgoal", subgoal.phase, values, time)


def unpack_subgoal(message: DiagnosticArray, space: SubGoalSpace) -> SubGoal:
    """Raises one of `MALFORMED`."""
    text, values = unpack(message)
    phase, index = Phase(text), int(values["index"])
    return SubGoal(
        id=int(values["id"]),
        trial=int(values["trial"]),
        phase=phase,
        index=index,
        target=_numbers("target", _joints(space, phase, index), values),
        explore=bool(int(values["explore"])),
        budget_left=min(max(_finite(values.get("budget_left", "1")), 0), 1),
    )


def pack_outcome(outcome: Outcome, state_names: Sequence[str]) -> DiagnosticArray:
    values = {
        "id": outcome.id,
        "reached": int(outcome.reached),
        "started": outcome.started,
        "progress": outcome.progress,
        "cost": outcome.cost,
        **_named("state", state_names, outcome.state),
    }
    return pack("outcome", outcome.ending, values, outcome.ended)


def unpack_outcome(message: DiagnosticArray, state_names: Sequence[str]) -> Outcome:
    """Raises one of `MALFORMED`."""
    ending, values = unpack(message)
    return Outcome(
        id=int(values["id"]),
        ending=Ending(ending),
        reached=bool(int(values["reached"])),
        started=int(values["started"]),
        ended=nanoseconds(message.header.stamp),
        progress=_finite(values["progress"]),
        state=_numbers("state", state_names, values),
        cost=_finite(values["cost"]),
    )


def publish_signals(
    publisher: Any, name: str, learner: Learner, subgoal: SubGoal, outcome: Outcome
) -> None:
    learned = subgoal.phase is Phase.PURSUE and outcome.ending is not Ending.ABORTED
    if learned and publisher.get_subscription_count():
        publisher.publish(pack(name, str(subgoal.id), learner.signals(), outcome.ended))


MALFORMED = (LookupError, ValueError)


def _joints(space: SubGoalSpace, phase: Phase, index: int) -> Sequence[str]:
    """Return the joints that a sub-goal has a target for."""
    if phase is Phase.PURSUE and not 0 <= index < len(space.targets):
        raise ValueError(f"the task has no sub-goal {index}")
    return space.robot.names if phase is not Phase.PURSUE or space.targets[index] else ()


def unpack(message: DiagnosticArray) -> tuple[str, dict[str, str]]:
    status = message.status[0]
    return status.message, {pair.key: pair.value for pair in status.values}


def _named(group: str, names: Iterable[str], numbers: Iterable[float]) -> dict[str, float]:
    return {f"{group}/{name}": number for name, number in zip(names, numbers, strict=True)}


def _numbers(group: str, names: Iterable[str], values: Mapping[str, str]) -> tuple[float, ...]:
    return tuple(_finite(values[f"{group}/{name}"]) for name in names)


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text} is not finite")
    return number
