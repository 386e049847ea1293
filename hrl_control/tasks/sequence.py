"""A task of taught moves, one after another."""

import numpy as np

from hrl_control.core.contract import Observation, Situation, Vector
from hrl_control.core.errors import UserError
from hrl_control.tasks.joints import JointTask
from hrl_control.tasks.moves import APART
from hrl_control.tasks.settings import Config


class Sequence(JointTask):
    """It succeeds with a move that no other follows, unless the object was missed or dropped.

    A state ends in the last move's number.
    """

    space = "moves"

    def __init__(self, config: Config) -> None:
        if config.subgoals.grid:
            raise UserError(
                f"a {config.task.type} task takes subgoals.moves, not subgoals.grid; "
                "a reach takes both"
            )
        if not config.subgoals.moves:
            raise UserError("this task needs at least one entry in subgoals.moves")
        super().__init__(config)

    @property
    def state_names(self) -> list[str]:
        return ["move"]

    def judge(self, observation: Observation) -> Situation:
        return self.conclude(observation, -1)

    def conclude(self, observation: Observation, move: int) -> Situation:
        last = not any(move in each.after for each in self.moves)
        progress = 1.0 if last else (move + 1) / len(self.moves)
        return Situation(np.array([float(move)]), progress, at_goal=last, failed=False)

    def coarse(self, state: Vector) -> Vector:
        return APART * state
