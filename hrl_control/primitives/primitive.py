"""What discrete, pose and rhythmic primitives have in common."""

from abc import ABC, abstractmethod

from numpy.typing import ArrayLike

from hrl_control.core.contract import Vector
from hrl_control.primitives.motion import Coupling, Motion, Rollout


class Primitive(ABC):
    names: tuple[str, ...]
    start: Vector
    goal: Vector
    duration: float
    weights: Vector
    """Shaped (weights, axes)."""

    @abstractmethod
    def begin(
        self,
        start: ArrayLike | None = None,
        goal: ArrayLike | None = None,
        duration: float | None = None,
        *,
        velocity: ArrayLike | None = None,
        coupling: Coupling | None = None,
    ) -> Motion:
        """Return a motion to step through. None means: as demonstrated."""

    def rollout(
        self,
        dt: float = 0.001,
        start: ArrayLike | None = None,
        goal: ArrayLike | None = None,
        duration: float | None = None,
        *,
        velocity: ArrayLike | None = None,
        coupling: Coupling | None = None,
    ) -> Rollout:
        """Return the whole motion. One that a coupling has delayed goes on past its duration."""
        return self.begin(start, goal, duration, velocity=velocity, coupling=coupling).run(dt)
