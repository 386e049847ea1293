"""Carrying the eligibility traces of one sub-goal on through those that follow."""

import math

from hrl_control.controllers.actor_critic import ActorCritic
from hrl_control.controllers.settings import ControllerSettings

FORGOTTEN = 1e-3


class Handover:
    """Makes a trial one TD(λ) episode, so that a sub-goal learns to set up the next.

    An earlier attempt's traces only decay, so it takes each later attempt's errors in one sum.
    """

    def __init__(self) -> None:
        self._earlier: list[tuple[ActorCritic, float]] = []  # with what is left of their traces
        self._last: ActorCritic | None = None
        self._errors, self._left = 0.0, 1.0

    def begin(self, attempt: ActorCritic) -> None:
        """The planner's choice changes the state's value, which is an error like any other."""
        if self._last:
            self._earlier.append((self._last, 1.0))
            self._errors = attempt.value - self._last.value
        self._last = attempt

    def add(self, error: float, seconds: float, settings: ControllerSettings) -> None:
        self._errors += self._left * error
        self._left *= math.exp(-seconds / settings.trace_time)

    def end(self, settings: ControllerSettings) -> None:
        for attempt, share in self._earlier:
            attempt.credit(share * self._errors, settings)
        faded = ((attempt, share * self._left) for attempt, share in self._earlier)
        self._earlier = [each for each in faded if each[1] > FORGOTTEN]
        self._errors, self._left = 0.0, 1.0
