"""Semi-Markov Q(λ) of Peng and Williams over a coarse grid, with Boltzmann choice."""

import numpy as np

from hrl_control.core.contract import Arrays, Vector
from hrl_control.core.re_exploration import ReExploration
from hrl_control.planners.planner import MAX_SIGNALS, Planner, Problem, Step
from hrl_control.planners.q_lambda.replay import Prior, estimate, replay, step_type
from hrl_control.planners.settings import PlannerSettings

FADED = 1e-9


class QLambda(Planner):
    """Learns by Q(λ) during a trial, and by replay between trials.

    A cell exists once it has been visited, and stands at the first point seen in it.
    """

    values: Vector  # Q, shaped (cells, sub-goals)
    _points: Vector
    _priors: Vector
    _barred: Vector  # 0 where a sub-goal may start, else minus infinity
    _steps: np.ndarray

    def __init__(self, problem: Problem, settings: PlannerSettings, *_: object) -> None:
        self._dimensions = len(problem.variables)
        self._considered = self._weighed = np.empty(0)  # at the last choice, and at the last step's
        self._signals: dict[str, float] = {}
        super().__init__(problem, settings)
        # Compile now, and not while the robot waits.
        estimate(
            self.values, self._barred, np.zeros(0), Prior(np.zeros(1), 1.0), self._steps, settings
        )

    def begin_trial(self, random: np.random.Generator, explore: bool = True) -> None:
        super().begin_trial(random, explore)
        self._traces: dict[tuple[int, int], float] = {}
        if self.exploring:
            self._again.begin_trial()
        if self.settings.replay_sweeps and len(self._steps):
            self._forget()
            prior = self._prior(self._priors)
            self.values = replay(
                self.values, self._barred, self._points, prior, self._steps, self.settings
            )

    def choose(self, state: Vector) -> int:
        values = self.values_at(state)
        self._considered = values + self._barred_at(state)
        # The largest Gumbel-perturbed value is a draw from the Boltzmann distribution.
        scale = self._temperature * (np.abs(values).max() or 1)
        noise = scale * self.random.gumbel(size=len(values))
        return int(np.argmax(self._considered + noise))

    def learn(self, step: Step) -> None:
        settings, self._signals = self.settings, {"reward": step.reward}
        self._weighed = self._considered
        if not settings.learn:
            return
        self._again.successes += step.success
        cell, next_cell = self._cell(step.state), self._cell(step.next_state)
        values, discount = self.values, settings.gamma**step.seconds
        best, next_best = (values[[cell, next_cell]] + self._barred[[cell, next_cell]]).max(axis=1)
        target = step.reward + (0 if step.terminal else discount * next_best)
        greedy_error, own_error = target - best, target - values[cell, step.subgoal]
        self._signals["td_error"] = float(own_error)
        for entry, trace in self._traces.items():
            values[entry] += settings.learning_rate * trace * greedy_error
        values[cell, step.subgoal] += settings.learning_rate * own_error
        self._traces[cell, step.subgoal] = self._traces.get((cell, step.subgoal), 0) + 1
        decay = discount * settings.trace_decay
        self._traces = {entry: decay * x for entry, x in self._traces.items() if x > FADED}

        row = self._point(step.state), *step[1:4], next_cell, step.terminal
        self._steps = _appended(self._steps[max(len(self._steps) + 1 - self._memory, 0) :], row)

    def signals(self) -> dict[str, float]:
        values = enumerate(self._weighed[:MAX_SIGNALS].tolist())
        return self._signals | {f"value/{index}": x for index, x in values if x > -np.inf}

    def values_at(self, state: Vector) -> Vector:
        point = self._point(state)
        if (cell := self._cells.get(_key(point))) is not None:
            return self.values[cell]
        prior = self._prior(np.array([self.problem.exploration_prior(state)]))
        return estimate(self.values, self._barred, point, prior, self._steps, self.settings)

    def to_arrays(self) -> Arrays:
        return {
            "values": self.values,
            "points": self._points,
            "promises": self._priors,
            "barred": self._barred,
            "steps": self._steps,
            **self._again.to_arrays(),
        }

    def restore(self, arrays: Arrays) -> None:
        self.values = arrays.get("values", np.empty((0, len(self.problem.subgoal_names))))
        self._points = arrays.get("points", np.empty((0, self._dimensions)))
        self._priors = arrays.get("promises", np.empty(0))
        self._barred = arrays.get("barred", np.zeros_like(self.values))
        self._steps = arrays.get("steps", np.empty(0, step_type(self._dimensions)))
        self._again = ReExploration(arrays)
        self._cells = {_key(point): cell for cell, point in enumerate(self._points)}

    @property
    def _memory(self) -> int:
        """What it forgets before it has found a way, it has to try again."""
        return max(self.settings.memory, 0 if self._again.begun else self.settings.early_memory)

    @property
    def _temperature(self) -> float:
        settings = self.settings
        more = (
            self._again.share(settings.review_trials, self.budget_left)
            * settings.review_temperature
        )
        return self.exploring * (settings.temperature + more)

    def _prior(self, priors: Vector) -> Prior:
        if self.exploring:
            return Prior(self.settings.optimism * priors, self.settings.optimism_weight)
        return Prior(0 * priors, self.settings.caution)

    def _forget(self) -> None:
        """Drop the cells to which no remembered step leads, once they outnumber the steps."""
        if len(self.values) > len(self._steps) >= self._memory:
            steps = self._steps.copy()
            kept, steps["next_cell"] = np.unique(steps["next_cell"], return_inverse=True)
            arrays = {**self.to_arrays(), "steps": steps}
            by_cell = "values", "points", "promises", "barred"
            self.restore(arrays | {name: arrays[name][kept] for name in by_cell})

    def _barred_at(self, state: Vector) -> Vector:
        return np.where(self.problem.available(state), 0, -np.inf)

    def _point(self, state: Vector) -> Vector:
        point = self.problem.coarse(state)
        return point if self.settings.generalisation else np.rint(point)

    def _cell(self, state: Vector) -> int:
        point = self._point(state)
        if (key := _key(point)) not in self._cells:
            self.values = _appended(self.values, self.values_at(state))
            self._barred = _appended(self._barred, self._barred_at(state))
            self._points = _appended(self._points, point)
            self._priors = _appended(self._priors, self.problem.exploration_prior(state))
            self._cells[key] = len(self._cells)
        return self._cells[key]


def _appended(array: np.ndarray, row: object) -> np.ndarray:
    """As `np.append` does, but several times faster for records, which it copies field by field."""
    longer = np.empty((len(array) + 1, *array.shape[1:]), array.dtype)
    longer[:-1].view(np.uint8)[:], longer[-1] = array.view(np.uint8), row
    return longer


def _key(point: Vector) -> tuple[int, ...]:
    return tuple(map(round, point.tolist()))
