"""Moving a tall object to another shelf (Stulp and Schaal 2011).

A move that closes the gripper counts from the object's base. Any other is the path of the
object's base, counted from the target, wherever the hand holds it.
"""

import math

import numpy as np

from hrl_control.core.contract import Observation, Situation, Vector
from hrl_control.core.errors import UserError
from hrl_control.primitives.api import Obstacle
from hrl_control.tasks.grasp import from_axis, upright_axis
from hrl_control.tasks.joints import Execution
from hrl_control.tasks.moves import Move
from hrl_control.tasks.rules import PickPlaceSettings
from hrl_control.tasks.sequence import Sequence
from hrl_control.tasks.settings import Config

MARGIN = 0.01  # m, kept free beside and above the object
UPRIGHT = math.cos(math.radians(5))
ON_THE_SHELF = 0.005  # m


class PickPlace(Sequence):
    settings: PickPlaceSettings
    fines_fumbles = False  # The paper's cost has its own term for that.

    def __init__(self, config: Config) -> None:
        self.cost = self._papers_cost
        super().__init__(config)
        if not (config.scene.object and self.hand):
            raise UserError("pick_place needs scene.object and robot.hand_link")
        self._object, self._hand = config.scene.object, self.hand

    @property
    def state_names(self) -> list[str]:
        return ["object_x", "object_y", "object_z", "move"]

    def conclude(self, observation: Observation, move: int) -> Situation:
        state, progress, over, _ = super().conclude(observation, move)
        pose = np.array(observation.object)
        *beside, above = pose[:3] - self.settings.target
        placed = (
            math.hypot(*beside) < self.settings.tolerance
            and abs(above) < ON_THE_SHELF
            and upright_axis(pose)[2] > UPRIGHT
        )
        failed = over and not placed
        return Situation(np.r_[pose[:3], state], progress / (1 + failed), over and placed, failed)

    def holds(self, seen: list[Observation], carried: bool) -> bool:
        """Once the object has been met, where it ends up tells the rest."""
        hand = self._hand.position(np.array(seen[-1].position))
        return carried or bool(self._held(hand[None], np.array([seen[-1].object])))

    def coarse(self, state: Vector) -> Vector:
        return np.r_[state[:3] / self.settings.cell_size, super().coarse(state[3:])]

    def _papers_cost(self, move: Execution) -> Vector:
        """J = the height of the drop + mean(4 [not held] + |avoidance| + |acceleration| / 250)."""
        grip = self.config.subgoals.moves[move.move].grip
        steps = move.avoidance + move.acceleration / 250
        if grip != "close":  # Until the gripper has closed, nothing can be held.
            steps += 4 * ~self._held(move.hand, move.object)
        steps /= len(steps)
        if grip == "open":
            poses = np.array([move.object[-1], move.end.object])
            uprightness = upright_axis(poses)[:, 2]
            released, landed = poses[:, 2] + uprightness * self._object.height / 2
            if uprightness[1] < UPRIGHT:  # It ends on its side, if it is not there yet.
                landed = min(landed, poses[1, 2] + self._object.radius)
            steps[-1] += abs(released - landed)
        return steps

    def _held(self, hand: Vector, poses: Vector) -> np.ndarray:
        return from_axis(hand, poses, self._object) < 1.5 * self._object.radius

    def _origin(self, move: Move, observation: Observation) -> Vector:
        if move.settings.grip == "close":
            return np.array(observation.object)[:3]
        return self.settings.target - self._base_from_hand(observation)

    def _load_obstacles(self, move: Move, observation: Observation) -> list[Obstacle]:
        if move.settings.grip == "close":
            return []
        width = 2 * (self._object.radius + MARGIN)
        size = np.array([width, width, self._object.height + MARGIN])
        centre = self._base_from_hand(observation) + np.array([0, 0, size[2] / 2])
        boxes = self.config.scene.boxes.values()
        return [Obstacle(box.centre - centre, 0, box.size + size) for box in boxes]

    def _base_from_hand(self, observation: Observation) -> Vector:
        """After a missed grasp, the hand goes on as if it held the object's middle."""
        hand, pose = (
            self._hand.position(np.array(observation.position)),
            np.array(observation.object),
        )
        if self._held(hand[None], pose[None]):
            return pose[:3] - hand
        return np.array([0, 0, -self._object.height / 2])
