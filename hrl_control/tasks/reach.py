"""A goal that is declared as ranges of joints and other features."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hrl_control.core.contract import Observation, Situation, Vector
from hrl_control.core.errors import UserError, about
from hrl_control.tasks.features import Feature, Features
from hrl_control.tasks.grid import grid_targets
from hrl_control.tasks.posture import PostureTask
from hrl_control.tasks.rules import ReachSettings
from hrl_control.tasks.settings import Config


class Range(NamedTuple):
    feature: Feature
    low: float
    high: float
    scale: float

    def outside(self, seen: Observation) -> float:
        """Return by how much, in units that count like radians."""
        value, (_, low, high, scale) = self.feature.of(seen), self
        if self.feature.wraps and high - low < math.inf:
            middle = (low + high) / 2
            value = middle + math.remainder(value - middle, math.tau)
        return max(low - value, value - high, 0) / scale


class Reach(PostureTask):
    """Progress is the share of the way from the start to the goal. A cell is a step of the grid.

    The state also has each feature that the joints do not tell, with a rate of 0.
    """

    settings: ReachSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        robot, settings, start = self.robot, self.settings, self.start_observation()
        self._cell = np.full(len(robot.names), settings.cell_angle)
        if grid := config.subgoals.grid:
            steps = (np.diff(np.unique(axis)) for axis in np.transpose(grid_targets(robot, grid)))
            self._cell = np.array([step.min() if step.size else math.inf for step in steps])
        self._features, self._sensed = Features(robot, config.scene), dict[str, Feature]()
        self._goal = self._ranges(settings.goal, "task.goal")
        self._allowed = self._ranges(settings.fail_outside, "task.fail_outside")
        self._way = _distance(self._goal, start)
        if not self._way:
            raise UserError("robot.start is already inside task.goal; move one of them")
        if _distance(self._allowed, start):
            raise UserError("robot.start is outside task.fail_outside, so every trial would fail")
        self.posture = [*robot.names, *self._sensed]
        self.circular = [*robot.circular, *(each.wraps for each in self._sensed.values())]

    def judge(self, observation: Observation) -> Situation:
        sensed = [each.of(observation) / each.scale for each in self._sensed.values()]
        state = np.array(
            [*observation.position, *sensed, *observation.velocity, *[0.0] * len(sensed)]
        )
        left, failed = _distance(self._goal, observation), _distance(self._allowed, observation) > 0
        return Situation(state, max(1 - left / self._way, 0), not left, failed)

    def coarse(self, state: Vector) -> Vector:
        robot, count = self.robot, len(self._cell)
        position = robot.nearest(state[:count].tolist(), robot.start.tolist())
        sensed = state[count : len(self.posture)] / self.settings.cell_angle
        return np.concatenate([(position - robot.start) / self._cell, sensed])

    def _ranges(self, given: dict[str, list[float | None]], key: str) -> list[Range]:
        ranges = []
        for name, (low, high) in given.items():
            with about(f"{key}, '{name}'"):
                feature = self._features[name]
            ends = -math.inf if low is None else low, math.inf if high is None else high
            joint = self.robot.joint(name) if name in self.robot.names else None
            lower, upper = (joint.lower, joint.upper) if joint else (-math.inf, math.inf)
            if not max(ends[0], lower) < min(ends[1], upper):
                limits = f", and overlap the limits {lower:g} to {upper:g}" * bool(joint)
                raise UserError(
                    f"{key} gives '{name}' the range {ends[0]:g} to {ends[1]:g}; "
                    f"it must rise{limits}"
                )
            ranges.append(Range(feature, *ends, scale=1 if joint else feature.scale))
            self._sensed |= {name: feature} if feature.sensed else {}
        return ranges


def _distance(ranges: Sequence[Range], seen: Observation) -> float:
    return math.hypot(*[each.outside(seen) for each in ranges])
