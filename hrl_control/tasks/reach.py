"""Reaching a goal in joint space."""

import math

import numpy as np

from hrl_control.core.contract import Observation, Situation, Vector
from hrl_control.core.errors import UserError, unknown
from hrl_control.tasks.posture import PostureTask
from hrl_control.tasks.rules import ReachSettings
from hrl_control.tasks.settings import Config


class Reach(PostureTask):
    """Progress is the share of the way from the start to the goal. A cell is a step of the grid."""

    settings: ReachSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self._goal = self._ranges(self.settings.goal, "task.goal")
        self._allowed = self._ranges(self.settings.fail_outside, "task.fail_outside")
        self._way = float(np.linalg.norm(self._outside(self._goal, self.robot.start)))
        if not self._way:
            raise UserError("robot.start is already inside task.goal; move one of them")
        if self._outside(self._allowed, self.robot.start).any():
            raise UserError("robot.start is outside task.fail_outside, so every trial would fail")
        steps = (np.diff(np.unique(axis)) for axis in np.transpose(self.targets))
        self._cell = np.array([step.min() if step.size else math.inf for step in steps])

    def judge(self, observation: Observation) -> Situation:
        state = np.array([*observation.position, *observation.velocity])
        position = state[: len(self.posture)]
        left = float(np.linalg.norm(self._outside(self._goal, position)))
        failed = bool(self._outside(self._allowed, position).any())
        return Situation(state, max(1 - left / self._way, 0), not left, failed)

    def coarse(self, state: Vector) -> Vector:
        position = self.robot.nearest(state[: len(self._cell)].tolist(), self.robot.start.tolist())
        return (position - self.robot.start) / self._cell

    def _outside(self, ranges: Vector, position: Vector) -> Vector:
        """Return how far each joint is outside its range, given as a middle and a half width."""
        middle, half = ranges
        nearest = self.robot.nearest(middle.tolist(), position.tolist())
        return np.maximum(np.abs(position - nearest) - half, 0)

    def _ranges(self, given: dict[str, list[float]], key: str) -> Vector:
        ranges = np.tile([[0], [math.inf]], len(self.robot.names))
        for name, (low, high) in given.items():
            if name not in self.robot.names:
                raise unknown(f"joint in {key}", name, self.robot.names)
            joint = self.robot.joint(name)
            if not max(low, joint.lower) < min(high, joint.upper):
                raise UserError(
                    f"{key} gives '{name}' the range {low:g} to {high:g}; it must rise, and "
                    f"overlap the limits {joint.lower:g} to {joint.upper:g}"
                )
            ranges[:, self.robot.names.index(name)] = (low + high) / 2, (high - low) / 2
        return ranges
