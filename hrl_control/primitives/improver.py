"""The roll-out loop: improving the shapes and goals of a sequence of primitives."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from hrl_control.core.contract import Arrays, Learner, Vector
from hrl_control.core.errors import UserError, unknown
from hrl_control.primitives.basis import basis_of, minimum_jerk
from hrl_control.primitives.dmp import DMP
from hrl_control.primitives.search.hireps import HiREPS
from hrl_control.primitives.search.pi2 import PI2
from hrl_control.primitives.search.pibb import PIBB
from hrl_control.primitives.search.power import PoWER
from hrl_control.primitives.search.search import Layout, Search
from hrl_control.primitives.search.settings import SearchSettings

METHODS: dict[str, type[Search]] = {"pi2": PI2, "pibb": PIBB, "power": PoWER, "hireps": HiREPS}
PHASES = np.linspace(0, 1, 50, endpoint=False)  # at which the cost to go is kept


class Improver(Learner):
    """A trial is `begin_trial`, then `propose` and `report` for each move, then `end_trial`."""

    def __init__(self, taught: Mapping[str, DMP], settings: SearchSettings | None = None) -> None:
        self._taught, self.settings = dict(taught), settings or SearchSettings()
        self.restore({})

    def begin_trial(self, random: np.random.Generator, explore: bool = True) -> None:
        super().begin_trial(random, explore)
        self._samples: dict[str, Vector] = {}
        self._costs: list[tuple[str, Vector]] = []

    def propose(self, name: str) -> DMP:
        """Return the primitive to run in this trial."""
        skill = self._skill(name)
        if not (self.explore and skill.search.mean.size):
            return self.best(name)
        if name not in self._samples:
            self._samples[name] = skill.search.propose(self.random, self.settings)
        return skill.varied(self._samples[name])

    def report(self, name: str, costs: ArrayLike) -> None:
        """Take a move's cost: one number, or one for each of its evenly spaced steps."""
        self._skill(name)
        steps = np.array(costs, dtype=float, ndmin=1)
        if steps.ndim > 1 or not steps.size or not np.isfinite(steps).all():
            raise UserError(f"the cost of '{name}' must be a finite number, or one for each step")
        self._costs.append((name, steps[::-1].cumsum()[::-1][(PHASES * len(steps)).astype(int)]))

    def signals(self) -> dict[str, float]:
        """Return the last reported cost, and how far that primitive's goal was from the taught."""
        if not self._costs:
            return {}
        (name, to_go), signals = self._costs[-1], {}
        skill, taught = self._skills[name], self._taught[name]
        shift = skill.varied(self._samples.get(name, skill.search.mean)).goal - taught.goal
        for axis, amount in zip(taught.names, shift.tolist(), strict=False):
            signals[f"goal_shift/{axis}"] = amount
        return {"cost": float(to_go[0]), **signals}

    def end_trial(self) -> None:
        later, scores = 0.0, {}
        for name, to_go in reversed(self._costs):
            scores[name] = to_go + later
            later += to_go[0] * (self.settings.credit == "sequence")
        for name in scores.keys() & self._samples.keys():
            self._skills[name].search.tell(self._samples[name], scores[name], self.settings)
        self._samples, self._costs = {}, []

    def best(self, name: str) -> DMP:
        """Return what has been learned, without exploration."""
        skill = self._skill(name)
        return skill.varied(skill.search.mean)

    def to_arrays(self) -> Arrays:
        """They include the taught primitives, which give the rest its meaning."""
        return {
            f"{name}/{key}": array
            for name, skill in self._skills.items()
            for key, array in skill.to_arrays().items()
        }

    def restore(self, arrays: Arrays) -> None:
        self._skills = {}
        for name, dmp in self._taught.items():
            own = {
                k.rpartition("/")[2]: v for k, v in arrays.items() if k.rpartition("/")[0] == name
            }
            self._skills[name] = _Skill(dmp, self.settings, own)

    def _skill(self, name: str) -> "_Skill":
        if name not in self._skills:
            raise unknown("primitive", name, self._skills)
        return self._skills[name]


class _Skill:
    """A taught primitive, and the search for a smooth change to it."""

    def __init__(self, dmp: DMP, settings: SearchSettings, stored: Arrays) -> None:
        if stored:
            start, goal = stored["ends"]
            dmp = DMP(stored["weights"], start, goal, float(stored["duration"]), dmp.names)
        count, axes = settings.shape_weights, len(dmp.start)
        bumps = basis_of(count).curve(np.eye(count + 2)[:, 1:-1])
        centres = basis_of(len(dmp.weights)).centres
        self._dmp, self._effects = dmp, np.c_[bumps(centres), minimum_jerk(centres)]
        self._noise = np.r_[[settings.shape_noise] * count, settings.goal_noise]
        activation = bumps(PHASES)[:, self._noise[:-1] > 0]
        layout = Layout(activation, axes, axes * (settings.goal_noise > 0))
        self.search = METHODS[settings.method](layout, settings)
        if stored:
            self.search.restore(stored)

    def varied(self, sample: Vector) -> DMP:
        dmp, searched = self._dmp, self._noise > 0
        change = np.zeros((len(searched), len(dmp.start)))
        change[searched] = sample.reshape(-1, len(dmp.start)) * self._noise[searched, None]
        weights = dmp.weights + self._effects @ change
        return DMP(weights, dmp.start, dmp.goal + change[-1], dmp.duration, dmp.names)

    def to_arrays(self) -> Arrays:
        dmp = self._dmp
        taught = {"weights": dmp.weights, "ends": [dmp.start, dmp.goal], "duration": dmp.duration}
        return {key: np.array(value) for key, value in taught.items()} | {**self.search.to_arrays()}
