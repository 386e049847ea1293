"""The rules of the race, which are the same for every learner."""

import math
import time
from itertools import islice

BUDGET = 2400  # robot seconds, about what 750 trials take
TEST_EVERY = 150  # robot seconds
EPISODES, FAILURES = 100, 10


class Over(Exception):
    """Ends a learner's own loop."""


class Race:
    """Notes the robot and wall seconds to ten stand-ups, and to 90 % under disturbance.

    Tests cost the learner neither. `test` yields the success of one fresh episode after another.
    """

    def __init__(self, budget=BUDGET):
        self.ten = self.robust = (math.inf, math.inf)
        self.test, self.successes, self.best, self.spent = None, 0, 0.0, (0.0, 0.0)
        self._budget, self._tested, self._began = budget, 0.0, time.perf_counter()

    def episode(self, success, robot_seconds):
        """Hear of an episode that ended `robot_seconds` into the run."""
        now = time.perf_counter()
        self.spent = robot_seconds, now - self._began
        self.successes += success
        if success and self.successes == 10:
            self.ten = self.spent
        if self.successes >= 10 and robot_seconds >= self._tested + TEST_EVERY:
            self._tested = robot_seconds
            if self._passes():
                self.robust = self.spent
                raise Over
            self._began += time.perf_counter() - now
        if robot_seconds >= self._budget:
            raise Over

    def _passes(self):
        count = failures = 0
        for success in islice(self.test(), EPISODES):
            count, failures = count + 1, failures + (not success)
            if failures > FAILURES:
                break
        self.best = max(self.best, 1 - failures / count)
        return failures <= FAILURES
