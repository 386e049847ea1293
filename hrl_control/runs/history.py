"""The finished trials of a run, and the files that show them."""

import json
import time
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hrl_control.core.checkpoints import Checkpoints
from hrl_control.core.contract import SECOND, Arrays
from hrl_control.core.re_exploration import SOLVED_AFTER
from hrl_control.core.storage import write_atomically
from hrl_control.tasks.settings import TrialSettings

COLUMNS = "trial,success,robot_seconds,ending,reward,progress,reached,test,subgoals"
_OWN = "history_"


class Trial(NamedTuple):
    ending: str  # success, failure or time_limit
    nanoseconds: int
    reward: float
    progress: float  # the best at the end of a sub-goal
    reached: int  # how many sub-goals were reached
    test: bool  # of what had been learned, so without exploration
    subgoals: str  # their indices, with spaces between
    cost: float | None = None

    @property
    def success(self) -> bool:
        return self.ending == "success"


class History:
    """Trials in memory, for a planner that starts from the given arrays."""

    def __init__(self, planner: Arrays | None = None) -> None:
        self._planner = planner or {}
        self.trials: list[Trial] = []
        self.successes = 0
        self.solved_at_trial: int | None = None
        self.streak = self._tests = 0
        """The successes in a row, up to the last trial."""
        self.passed = 0
        """The most test trials in a row that have succeeded."""
        self._nanoseconds = 0
        self._began = time.monotonic()

    def add(self, trial: Trial, planner: Arrays) -> None:
        self._count(trial)

    def planner_arrays(self) -> Arrays:
        """Return what the planner knew after the last finished trial."""
        return self._planner

    @property
    def seconds(self) -> float:
        """The robot time of all trials."""
        return self._nanoseconds / SECOND

    def is_over(self, rule: TrialSettings, trials: int, robot_minutes: float) -> bool:
        """A run ends with either budget, and by the task's rule only if it has neither."""
        done = len(self.trials)
        if trials or robot_minutes:
            return 0 < trials <= done or 0 < 60 * robot_minutes <= self.seconds
        return self.passed >= rule.streak or done >= rule.limit

    def summary(self) -> dict[str, Any]:
        return {
            "trials": len(self.trials),
            "successes": self.successes,
            "solved_at_trial": self.solved_at_trial,
            "robot_seconds": self.seconds,
            "wall_seconds": round(time.monotonic() - self._began, 3),
        }

    def describe(self) -> str:
        solved = f", the tenth in trial {self.solved_at_trial}" if self.solved_at_trial else ""
        last = self.trials[-1].cost if self.trials else None
        cost = "" if last is None else f"; last cost: {last:.4g}"
        return (
            f"{len(self.trials)} trials in {self.seconds:.0f} robot seconds; "
            f"successes: {self.successes}{solved}{cost}."
        )

    def row(self) -> dict[str, str]:
        """Return the last trial's row of trials.csv."""
        trial = self.trials[-1]
        row = {
            "trial": str(len(self.trials)),
            "success": f"{trial.success:d}",
            "robot_seconds": f"{self.seconds:.3f}",
            "ending": trial.ending,
            "reward": f"{trial.reward:.6g}",
            "progress": f"{trial.progress:.4f}",
            "reached": str(trial.reached),
            "test": f"{trial.test:d}",
            "subgoals": trial.subgoals,
        }
        return row if trial.cost is None else row | {"cost": f"{trial.cost:.6g}"}

    def _recount(self, checkpoint: Arrays) -> list[dict[str, str]]:
        return [self._count(Trial(*json.loads(line))) for line in _stored(checkpoint).splitlines()]

    def _count(self, trial: Trial) -> dict[str, str]:
        self.trials.append(trial)
        self.successes += trial.success
        self.streak = (self.streak + 1) * trial.success
        self._tests = (self._tests + 1) * (trial.success and trial.test)
        self.passed = max(self.passed, self._tests)
        self._nanoseconds += trial.nanoseconds
        if trial.success and self.successes == SOLVED_AFTER:
            self.solved_at_trial = len(self.trials)
        return self.row()


class StoredHistory(History):
    """Trials kept in the planner's checkpoint, from which the table and summary are written."""

    def __init__(self, run: Path, has_cost: bool) -> None:
        super().__init__()
        self._run, self._checkpoints = run, Checkpoints(run)
        arrays = self._checkpoints.load("planner", self._checkpoints.latest())
        self._began -= float(arrays.get(_OWN + "wall_seconds", 0))
        self._stored = bytearray(_stored(arrays))
        lines = map(_line, self._recount(arrays))
        write_atomically(run / "trials.csv", "".join([COLUMNS, ",cost" * has_cost, "\n", *lines]))
        self._write_summary()

    def add(self, trial: Trial, planner: Arrays) -> None:
        self._stored += f"{json.dumps(trial)}\n".encode()
        own = {
            _OWN + "trials": np.array(self._stored, np.uint8),
            _OWN + "wall_seconds": np.array(time.monotonic() - self._began),
        }
        self._checkpoints.save("planner", len(self.trials) + 1, {**planner, **own})
        with (self._run / "trials.csv").open("a") as table:
            table.write(_line(self._count(trial)))
        self._write_summary()

    def planner_arrays(self) -> Arrays:
        return without_history(self._checkpoints.load("planner", len(self.trials)))

    def _write_summary(self) -> None:
        text = json.dumps(self.summary(), indent=2) + "\n"
        write_atomically(self._run / "summary.json", text, durable=False)


def read_trials(checkpoint: Arrays) -> list[dict[str, str]]:
    """Return the rows of trials.csv, whatever a spreadsheet has since made of that file."""
    return History()._recount(checkpoint)


def _line(row: dict[str, str]) -> str:
    return ",".join(row.values()) + "\n"


def _stored(checkpoint: Arrays) -> bytes:
    return checkpoint.get(_OWN + "trials", np.empty(0, np.uint8)).tobytes()


def without_history(arrays: Arrays) -> Arrays:
    """Return the planner's own part of its checkpoint."""
    return {name: array for name, array in arrays.items() if not name.startswith(_OWN)}
