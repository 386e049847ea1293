"""Pursuing sub-goals with movement primitives, and improving a task's moves."""

import logging
from collections import deque

import numpy as np

from hrl_control.core.checkpoints import Checkpoints
from hrl_control.core.contract import SECOND, Ending, Observation, Phase, SubGoal, Vector
from hrl_control.core.errors import UserError
from hrl_control.primitives.api import DMP, Improver, PoseDMP, save
from hrl_control.robots.trajectory import Trajectory
from hrl_control.skills.referee import Referee
from hrl_control.skills.skill import Result, Skill
from hrl_control.skills.tracking import LEAD, NEAR, Tracker
from hrl_control.tasks.moves import Move
from hrl_control.tasks.paths import Path, joint_path
from hrl_control.tasks.sequence import Execution, Sequence
from hrl_control.tasks.settings import ExecutorSettings
from hrl_control.tasks.task import Task

PEAK = 1.875  # the top speed of a minimum-jerk line, over its mean
LONGEST_PLAN = 10.0  # s. A slower way back to the start is this one, stretched.
GRIP_TICKS = 20  # over which the fingers are watched, as their positions are noisy
PATIENCE = 3  # sub-goals in a row whose trajectories move nothing

logger = logging.getLogger(__name__)


class DmpSkill(Skill):
    """Runs a move by its primitive, and goes to a posture along a minimum-jerk line."""

    learner: Improver

    def __init__(self, task: Task, checkpoints: Checkpoints | None) -> None:
        super().__init__(task, checkpoints)
        self._moves = task.moves if isinstance(task, Sequence) else []
        self.learner = Improver({m.skill: m.dmp for m in self._moves}, task.config.dmp_executor)
        self._tracker: Tracker | None = None
        self._grip: Vector | None = None  # the last path's end, whose fingers stay as they are
        self._halted, self._ignored = False, 0
        self._closed = self._fumbled = False  # the gripper; and whether it has lacked the object

    @property
    def settings(self) -> ExecutorSettings:
        assert isinstance(self.learner.settings, ExecutorSettings)
        return self.learner.settings

    def command(self, observation: Observation) -> Trajectory | None:
        if self._halted:
            self._halted = False
            here = self._state(observation)[:1]
            return self.gate.trajectory(np.array([LEAD]), here, observation)
        if not self._tracker:
            return None
        if self._durations != (self.settings.return_duration, self.settings.grip_duration):
            self._tracker.retime(self._timed())
        return self._tracker.command(observation, self.settings)

    def postpone(self, nanoseconds: int) -> None:
        if self._tracker:
            self._tracker.sent += nanoseconds

    def save(self) -> None:
        if self._checkpoints and self.task.has_cost:
            (folder := self._checkpoints.folder.with_name("skills")).mkdir(exist_ok=True)
            for move in {each.skill: each for each in self._moves}.values():
                dmp = self.learner.best(move.skill)
                best = dmp if move.orientation is None else PoseDMP(dmp, move.orientation)
                save(best, folder / f"{move.skill}.yaml")
        super().save()

    def _begin(self, subgoal: SubGoal, observation: Observation) -> None:
        self._record: list[tuple[Observation, float]] = []
        self._latest = deque([observation], maxlen=GRIP_TICKS)
        if subgoal.target:
            self._referee = Referee(self.task, subgoal, observation, self.on_hardware)
        if subgoal.phase is Phase.START:  # A simulator shows its reset only at the next tick.
            self._closed = self._fumbled = False
            self._halt()
        else:
            self._plan(subgoal, observation)

    def _observe(self, subgoal: SubGoal, observation: Observation) -> Result | None:
        if not (tracker := self._tracker):
            self._plan(subgoal, observation)
            return None
        tracker.observe(observation, self.settings)
        self._ignored *= not tracker.moved
        if tracker.stuck:
            self._halt()
            if not tracker.moved:
                return self._give_up(observation)
        if not subgoal.target:
            self._latest.append(observation)
            if tracker.at <= self._moving or not self._record:
                self._record.append((observation, tracker.at))
            return self._conclude(subgoal.index, tracker, observation) if tracker.done else None
        situation = self.task.assess(observation)
        ending = self._referee.watch(observation, situation, not tracker.done)
        if ending is None or (ending is Ending.DONE and not tracker.done):
            return None
        return Result(ending, self._referee.reached, situation)

    def _halt(self) -> None:
        self._halted |= self._tracker is not None and (
            self._tracker.stuck or not self._tracker.done
        )
        self._tracker = None

    def _forget(self, subgoal: SubGoal, observation: Observation) -> None:
        self._grip, self._referee = None, Referee(self.task, subgoal, observation)

    def _end_trial(self) -> None:
        self.learner.end_trial()

    def _state(self, observation: Observation) -> Vector:
        """Return the joints' position and velocity, with the fingers gripping as they do."""
        state, fingers = (
            np.array([observation.position + self.gate.sag, observation.velocity]),
            self.task.robot.fingers,
        )
        state[1] *= self._tracker is not None and not self._tracker.done  # At rest, it is noise.
        if self._grip is not None:
            state[:, fingers] = self._grip[fingers] * [[1], [0]]
        return state

    def _plan(self, subgoal: SubGoal, observation: Observation) -> None:
        robot, state = self.task.robot, self._state(observation)
        self._least: float | None = None  # that a way back to the start may take
        if subgoal.target:
            grip = np.array(self._referee.target)
            path = self._path_to(np.where(robot.fingers, state[0], grip), subgoal.phase, state)
        else:
            move = self._moves[subgoal.index]
            closed = [robot.settings.gripper.get(name, 0) for name in robot.names]
            path = self._path_of(move, observation, state)
            ends = {"keep": path.position[-1], "open": robot.start, "close": np.array(closed)}
            grip = ends[move.settings.grip]
        self._path, self._grip = path, np.where(robot.fingers, grip, path.position[-1])
        self.goal = self._grip.tolist()
        self._tracker, self._halted = Tracker(self._timed(), self.gate), False

    def _timed(self) -> Path:
        """Return the planned path, and the gripper's step after it, at the durations in force."""
        path, settings = self._path, self.settings
        assert self._grip is not None
        self._durations = settings.return_duration, settings.grip_duration
        if self._least is not None:
            seconds = max(settings.return_duration, self._least)
            path = path._replace(times=path.times * (seconds / self._planned))
        self._moving = path.times[-1]
        grips = np.abs(self._grip - path.position[-1]).max() > NEAR / 10
        return path.then(self._grip, settings.grip_duration) if grips else path

    def _path_to(self, target: Vector, phase: Phase, state: Vector) -> Path:
        robot, share = self.task.robot, self.task.config.trials.return_speed
        if phase is Phase.PURSUE:
            seconds = self.task.config.subgoals.duration
        elif np.abs(target - state[0]).max() < NEAR:
            seconds = LEAD
        else:
            self._least = (
                PEAK * float(np.max(np.abs(target - state[0]) / robot.max_velocity)) / share
            )
            seconds = self._planned = min(
                max(self.settings.return_duration, self._least), LONGEST_PLAN
            )
            if isinstance(self.task, Sequence) and (path := self.task.way_home(state, seconds)):
                return path
        return joint_path(DMP.straight(state[0], target, seconds), range(len(target)), *state)

    def _path_of(self, move: Move, observation: Observation, state: Vector) -> Path:
        assert isinstance(self.task, Sequence)
        learning = self.settings.learn and self.task.has_cost
        dmp = (self.learner.propose if learning else self.learner.best)(move.skill)
        path = self.task.path(move, dmp, observation, state)
        if not path.reachable:
            logger.warning("The hand cannot reach the end of '%s'.", move.name)
        return path

    def _conclude(self, index: int, tracker: Tracker, end: Observation) -> Result:
        task, move, path = self.task, self._moves[index], tracker.path
        assert isinstance(task, Sequence)
        miss = np.linalg.norm((path.position[-1] - end.position)[~task.robot.fingers])
        whole = path.reachable and not (tracker.stuck or tracker.confined)
        reached = whole and miss <= task.config.subgoals.tolerance
        situation, cost, fumbled = task.conclude(end, index), 0.0, self._fumbles(move)
        if task.cost:
            costs = np.array(task.cost(self._execution(move, path, end)), dtype=float, ndmin=1)
            costs[-1:] += task.settings.failure_cost * (
                not reached or (fumbled and task.fines_fumbles)
            )
            self.learner.report(move.skill, costs)
            cost = float(costs.sum())
        self._fumbled |= fumbled
        if situation.at_goal and self._fumbled:
            situation = situation._replace(
                progress=situation.progress / 2, at_goal=False, failed=True
            )
        failed = situation.failed or not reached
        ending = Ending.FAILURE if failed else Ending.SUCCESS if situation.at_goal else Ending.DONE
        return Result(ending, bool(reached), situation, cost)

    def _fumbles(self, move: Move) -> bool:
        """Whether the gripper has just closed on nothing, or has lost the object on the way."""
        assert isinstance(self.task, Sequence)
        grip, carried = move.settings.grip, self._closed
        self._closed = grip == "close" or (carried and grip == "keep")
        moving = [seen for seen, _ in self._record[-GRIP_TICKS:]]
        seen = list(self._latest) if self._closed else moving
        return (self._closed or carried) and not self.task.holds(seen, carried)

    def _execution(self, move: Move, path: Path, end: Observation) -> Execution:
        assert isinstance(self.task, Sequence)
        (seen, along), hand = zip(*self._record, strict=True), self.task.hand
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

    def _give_up(self, observation: Observation) -> Result:
        reason = (
            "the robot ignores its trajectories; check that a joint_trajectory_controller is "
            f"active, with exactly the joints {', '.join(self.task.robot.names)}"
        )
        self._ignored += 1
        if self._ignored >= PATIENCE:
            raise UserError(reason)
        logger.warning("The trial is aborted: %s.", reason)
        return Result(Ending.ABORTED, False, self.task.judge(observation))
