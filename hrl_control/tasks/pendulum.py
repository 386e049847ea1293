"""Swinging up a pendulum whose motor is too weak to lift it."""

import math

import numpy as np

from hrl_control.core.contract import Observation, Situation, Vector
from hrl_control.core.errors import UserError
from hrl_control.tasks.posture import PostureTask
from hrl_control.tasks.rules import HeightSettings
from hrl_control.tasks.settings import Config


class Pendulum(PostureTask):
    """One joint that hangs at 0. Progress is the bob's height, from 0 to 1."""

    settings: HeightSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        if len(self.robot.names) != 1:
            raise UserError(f"a pendulum has one driven joint, not {self.robot.names}")

    def judge(self, observation: Observation) -> Situation:
        angle = observation.position[0] % math.tau
        height = (1 - math.cos(angle)) / 2
        state = np.array([angle, observation.velocity[0]])
        return Situation(state, height, height > self.settings.goal_progress, failed=False)

    def coarse(self, state: Vector) -> Vector:
        return state / [self.settings.cell_angle, self.settings.cell_rate]
