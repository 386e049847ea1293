"""A grid of postures."""

from hrl_control.subgoals.space import SubGoalSpace
from hrl_control.tasks.grid import grid_targets


class Grid(SubGoalSpace):
    def postures(self) -> list[tuple[float, ...]]:
        return grid_targets(self.robot, self.settings.grid)
