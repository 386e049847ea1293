"""Pursuing sub-goals with movement primitives, and improving a task's moves."""

import logging
import pathlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hrl_control.core.contract import Ending, Observation, Phase, SubGoal, Vector
from hrl_control.core.errors import UserError
from hrl_control.primitives.api import DMP, Improver, PoseDMP, save
from hrl_control.robots.trajectory import Trajectory
from hrl_control.safety.gate import Gate
from hrl_control.skills.referee import Referee
from hrl_control.skills.scoring import Scorer
from hrl_control.skills.skill import Result, Skill
from hrl_control.skills.tracking import LEAD, NEAR, Tracker
from hrl_control.tasks.joints import JointTask
from hrl_control.tasks.moves import Move
from hrl_control.tasks.paths import Path, joint_path
from hrl_control.tasks.settings import ExecutorSettings

PEAK = 1.875  # the top speed of a minimum-jerk line, over its mean
LONGEST_PLAN = 10.0  # s. A slower way back to the start is this one, stretched.
PATIENCE = 3  # sub-goals in a row whose trajectories move nothing

logger = logging.getLogger(__name__)


class DmpSkill(Improver, Skill):
    """Runs a move by its primitive, and goes to a posture along a minimum-jerk line."""

    Settings, serves = ExecutorSettings, JointTask
    task: JointTask
    settings: ExecutorSettings

    def __init__(self, task: JointTask, gate: Gate, settings: ExecutorSettings) -> None:
        task.require(self.serves, type(self))
        Improver.__init__(self, {move.skill: move.dmp for move in task.moves}, settings)
        Skill.__init__(self, task, gate, settings)
        self._scorer = Scorer(task)
        self._tracker: Tracker | None = None
        self._grip: Vector | None = None  # the last path's end, whose fingers stay as they are
        self._halted, self._ignored = False, 0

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

    def export(self, run: pathlib.Path) -> None:
        if self.task.has_cost:
            (folder := run / "skills").mkdir(exist_ok=True)
            for move in {each.skill: each for each in self.task.moves}.values():
                dmp = self.best(move.skill)
                best = dmp if move.orientation is None else PoseDMP(dmp, move.orientation)
                save(best, folder / f"{move.skill}.yaml")

    def begin(self, subgoal: SubGoal, observation: Observation) -> None:
        self._subgoal = subgoal
        self._pending: Result | None = None  # of a move that has ended at the task's goal
        self._scorer.begin(observation)
        if subgoal.target:
            self._referee = Referee(self.task, subgoal, observation, self.on_hardware)
        if subgoal.phase is Phase.START:  # A simulator shows its reset only at the next tick.
            self._scorer = Scorer(self.task)
            self.halt()
        else:
            self._plan(subgoal, observation)

    def observe(self, observation: Observation) -> Result | None:
        subgoal = self._subgoal
        if self._pending:
            situation = self.task.assess(observation)
            ending = self._referee.watch(observation, situation, under_way=False)
            return self._pending._replace(ending=ending, situation=situation) if ending else None
        if not (tracker := self._tracker):
            self._plan(subgoal, observation)
            return None
        tracker.observe(observation, self.settings)
        self._ignored *= not tracker.moved
        if tracker.stuck:
            self.halt()
            if not tracker.moved:
                return self._give_up(observation)
        if not subgoal.target:
            return self._watch_move(tracker, observation)
        situation = self.task.assess(observation)
        ending = self._referee.watch(observation, situation, not tracker.done)
        if ending is None or (ending is Ending.DONE and not tracker.done):
            return None
        return Result(ending, self._referee.reached, situation)

    def halt(self) -> None:
        self._halted |= self._tracker is not None and (
            self._tracker.stuck or not self._tracker.done
        )
        self._tracker = None

    def take_over(self, setpoints: Sequence[float]) -> None:
        self._grip, self._halted = np.array(setpoints) if setpoints else None, False

    def teleport(self, observation: Observation) -> None:
        self._grip, self._referee = None, Referee(self.task, self._subgoal, observation)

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
            move = self.task.moves[subgoal.index]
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
            if path := self.task.way_home(state, seconds):
                return path
        return joint_path(DMP.straight(state[0], target, seconds), range(len(target)), *state)

    def _path_of(self, move: Move, observation: Observation, state: Vector) -> Path:
        learning = self.settings.learn and self.task.has_cost
        dmp = (self.propose if learning else self.best)(move.skill)
        path = self.task.path(move, dmp, observation, state)
        if not path.reachable:
            logger.warning("The hand cannot reach the end of '%s'.", move.name)
        return path

    def _watch_move(self, tracker: Tracker, observation: Observation) -> Result | None:
        """A task that is judged at every tick may fail on the way, and its goal must be held."""
        task, index = self.task, self._subgoal.index
        self._scorer.observe(observation, tracker.at, tracker.at <= self._moving)
        if task.hold and task.assess(observation).failed:
            self.halt()
        elif not tracker.done:
            return None
        result, costs = self._scorer.conclude(index, tracker, observation)
        if task.cost:
            self.report(task.moves[index].skill, costs)
        if not (task.hold and result.ending is Ending.SUCCESS):
            return result
        staying = replace(self._subgoal, target=tuple(self.goal))
        self._pending, self._referee = result, Referee(task, staying, observation)
        return None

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
