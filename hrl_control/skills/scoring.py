"""How a move went: whether it arrived, whether it had the object, and what it cost."""

from collections import deque

import numpy as np

from hrl_control.core.contract import SECOND, Ending, Observation, Vector
from hrl_control.skills.skill import Result
from hrl_control.skills.tracking import Tracker
from hrl_control.tasks.joints import Execution, JointTask
from hrl_control.tasks.moves import Move
from hrl_control.tasks.paths import Path

GRIP_TICKS = 20  # over which the fingers are watched, as their positions are noisy


class Scorer:
    """Follows the moves of one trial."""

    def __init__(self, task: JointTask) -> None:
        self._task = task
        self._closed = self._fumbled = False  # the gripper; and whether it has lacked the object

    def begin(self, observation: Observation) -> None:
        self._record: list[tuple[Observation, float]] = []
        self._started, self._latest = observation.time, deque([observation], maxlen=GRIP_TICKS)

    def observe(self, observation: Observation, along: float, moving: bool) -> None:
        """`along` is the time on the path, which is no longer `moving` while the gripper works."""
        self._latest.append(observation)
        if moving or not self._record:
            self._record.append((observation, along))

    def conclude(self, index: int, tracker: Tracker, end: Observation) -> tuple[Result, Vector]:
        """Return the result, and the cost of each step if the task has one."""
        task, move, path = self._task, self._task.moves[index], tracker.path
        miss = np.linalg.norm((path.position[-1] - end.position)[~task.robot.fingers])
        whole = path.reachable and not (tracker.stuck or tracker.confined)
        reached = whole and miss <= task.config.subgoals.tolerance
        situation, costs, fumbled = task.conclude(end, index), np.zeros(1), self._fumbles(move)
        if task.cost:
            costs = np.array(task.cost(self._execution(move, path, end)), dtype=float, ndmin=1)
            fined = not reached or (fumbled and task.fines_fumbles)
            costs[-1:] += task.settings.failure_cost * fined
        self._fumbled |= fumbled
        if situation.at_goal and self._fumbled:
            situation = situation._replace(
                progress=situation.progress / 2, at_goal=False, failed=True
            )
        failed = situation.failed or not reached
        ending = Ending.FAILURE if failed else Ending.SUCCESS if situation.at_goal else Ending.DONE
        return Result(ending, bool(reached), situation, float(costs.sum())), costs

    def _fumbles(self, move: Move) -> bool:
        """Whether the gripper has just closed on nothing, or has lost the object on the way."""
        grip, carried = move.settings.grip, self._closed
        self._closed = grip == "close" or (carried and grip == "keep")
        moving = [seen for seen, _ in self._record[-GRIP_TICKS:]]
        seen = list(self._latest) if self._closed else moving
        return (self._closed or carried) and not self._task.holds(seen, carried)

    def _execution(self, move: Move, path: Path, end: Observation) -> Execution:
        (seen, along), hand = zip(*self._record, strict=True), self._task.hand
        position = np.array([each.position for each in seen])
        return Execution(
            move=move.name,
            t=np.array([each.time - self._started for each in seen]) / SECOND,
            position=position,
            velocity=np.array([each.velocity for each in seen]),
            hand=np.array([hand.position(row) if hand else () for row in position]),
            object=np.array([each.object or () for each in seen]),
            acceleration=np.interp(along, path.times, path.acceleration),
            avoidance=np.interp(along, path.times, path.avoidance),
            end=end,
        )
