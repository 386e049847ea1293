"""The states of a robot under the monitor, and all that changes them."""

from enum import Enum, StrEnum


class State(StrEnum):
    WAITING = "waiting"  # for the first start, or for another after one that was refused
    PROVING = "proving"  # that the robot listens
    RUNNING = "running"  # the only state in which a skill commands the robot
    PAUSED = "paused"  # by the operator
    STOPPED = "stopped"  # by a fault

    @property
    def active(self) -> bool:
        return self in (State.PROVING, State.RUNNING)


class Event(Enum):
    START = "start"
    PROOF = "proof"
    PAUSE = "pause"
    FAULT = "fault"


TRANSITIONS = {
    (State.WAITING, Event.START): State.PROVING,
    (State.PAUSED, Event.START): State.PROVING,
    (State.STOPPED, Event.START): State.PROVING,
    (State.PROVING, Event.PROOF): State.RUNNING,
    (State.PROVING, Event.FAULT): State.WAITING,
    (State.PROVING, Event.PAUSE): State.PAUSED,
    (State.RUNNING, Event.PAUSE): State.PAUSED,
    (State.RUNNING, Event.FAULT): State.STOPPED,
}
"""Any other event changes nothing."""
