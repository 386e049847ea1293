"""Tasks whose sub-goals are postures or taught moves, and the paths of those moves."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from hrl_control.core.contract import Observation, Situation, Vector
from hrl_control.core.errors import UserError, about
from hrl_control.core.resources import plug_in
from hrl_control.primitives.api import DMP, Obstacle, PoseDMP
from hrl_control.robots.hand import Hand
from hrl_control.tasks.grasp import is_gripped
from hrl_control.tasks.move_limits import check_limits
from hrl_control.tasks.moves import Move, read_moves
from hrl_control.tasks.paths import Path, hand_path, joint_path
from hrl_control.tasks.rules import JointSettings, PostureSettings
from hrl_control.tasks.settings import Config
from hrl_control.tasks.task import Task


class Execution(NamedTuple):
    """A move as it went, for a cost function. Arrays have one row a tick."""

    move: str
    t: Vector  # s from its start
    position: Vector  # measured, in the order of robot.joints
    velocity: Vector
    hand: Vector  # x, y, z; no columns without robot.hand_link
    object: Vector  # the sensed pose; no columns without scene.object
    acceleration: Vector  # the size of the primitive's
    avoidance: Vector  # the size of the part of it that avoids obstacles
    end: Observation  # after the gripper has closed or opened


class JointTask(Task):
    settings: JointSettings
    cost: Callable[[Execution], ArrayLike] | None = None
    hold: PostureSettings | None = None
    """The rule by which success must last, for a task that is judged at every tick."""
    fines_fumbles = True
    """Whether a move that misses or drops the object costs `failure_cost`."""

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        if config.scene.map:
            raise UserError(f"scene.map is for a courier, and this task is a {config.task.type}")
        self.moves = read_moves(config.subgoals.moves, self.robot)
        if self.settings.cost and not self.moves:
            raise UserError("task.cost scores moves, and subgoals.moves has none")
        self.hand = Hand(self.robot) if config.robot.hand_link else None
        if self.settings.cost:
            self.cost = plug_in(self.settings.cost)
        self.has_cost = self.cost is not None
        if config.robot.physics_version > 1:
            for move in self.moves:
                with about(f"subgoals.moves.{move.name}"):
                    check_limits(move, self.robot)

    def conclude(self, observation: Observation, move: int) -> Situation:
        """Judge the situation after a move."""
        return self.assess(observation)

    def holds(self, seen: list[Observation], carried: bool) -> bool:
        """Whether the closed gripper has the scene's object, which it has `carried` or just met."""
        thing = self.config.scene.object
        return not thing or is_gripped(self.robot, thing, seen)

    def path(self, move: Move, dmp: DMP, observation: Observation, state: Vector) -> Path:
        """Plan a move by `dmp`, its primitive as varied, from the joints' position and velocity."""
        if move.joints:
            return joint_path(dmp, move.joints, *state)
        assert self.hand
        turn = Rotation.from_euler("z", move.settings.turn or 0)
        if move.orientation is None:
            kept = state[0] if move.settings.turn is None else self.robot.start
            orientation = self.hand.pose(kept)[3:]
        else:
            orientation = move.orientation
        # In the frame of the task, with no rotation of its own unless it was taught one.
        matrix = np.kron(np.eye(2), turn.as_matrix())[:, : len(dmp.start)]
        placed = dmp.mapped(matrix, np.r_[self._origin(move, observation), 0, 0, 0])
        primitive = PoseDMP(placed, (turn * Rotation.from_quat(orientation)).as_quat())
        obstacles = self._obstacles(primitive.goal) + self._load_obstacles(move, observation)
        return hand_path(primitive, self.hand, obstacles, *state)

    def way_home(self, state: Vector, seconds: float) -> Path | None:
        """Return a path to the start that avoids the scene, if there is one to avoid."""
        if not (self.hand and self.config.scene.boxes):
            return None
        here, home = self.hand.pose(state[0]), self.hand.pose(self.robot.start)
        line = DMP.straight(np.r_[here[:3], 0, 0, 0], np.r_[home[:3], 0, 0, 0], seconds)
        path = hand_path(PoseDMP(line, home[3:]), self.hand, self._obstacles(here), *state)
        return path.ending_at(np.where(self.robot.fingers, state[0], self.robot.start))

    def _origin(self, move: Move, observation: Observation) -> Vector:
        """Return the point from which a hand's primitive counts."""
        return np.zeros(3)

    def _load_obstacles(self, move: Move, observation: Observation) -> list[Obstacle]:
        """Return where the hand cannot be for the sake of what it carries."""
        return []

    def _obstacles(self, pose: Vector) -> list[Obstacle]:
        """Return where the hand cannot be, if it is turned as in `pose`."""
        turn = Rotation.from_quat(pose[3:]).as_matrix()
        return [
            Obstacle(box.centre - turn @ centre, radius, box.size)
            for *centre, radius in self.config.robot.hand_balls
            for box in self.config.scene.boxes.values()
        ]
