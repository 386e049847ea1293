"""Environments whose actions are joint commands."""

from collections.abc import Mapping
from typing import Any, cast

import gymnasium
import numpy as np

from hrl_control.core.contract import SECOND, Ending, Observation, Phase, SubGoal, Vector
from hrl_control.core.errors import UserError
from hrl_control.runs.assembly import build_task
from hrl_control.runs.evaluation import CALM
from hrl_control.simulation.world import World
from hrl_control.skills.referee import Referee
from hrl_control.tasks.files import read_task, with_changes
from hrl_control.tasks.joints import JointTask
from hrl_control.tasks.pick_place import PickPlace
from hrl_control.tasks.posture import PostureTask

Step = tuple[Vector, float, bool, bool, dict[str, Any]]


class TaskEnv(gymnasium.Env[Any, Any]):
    """The robot, sensors, limits, time limit and rule of success are those of `hrl train`.

    An action, from -1 to 1 a joint, spans the range of its command and lasts `ticks` ticks.
    The reward is the task's progress for each second, and `success_reward` at success.
    """

    serves: type[JointTask] = PostureTask

    def __init__(
        self,
        task: str,
        changes: Mapping[str, Any] | None = None,
        ticks: int = 5,
        success_reward: float = 10.0,
    ) -> None:
        config = with_changes(read_task(task), {**CALM, **(changes or {})})
        # An episode is judged as one sub-goal that is as long as a whole trial.
        self._seconds = config.subgoals.duration * config.trials.max_subgoals
        built = build_task(with_changes(config, {"subgoals.duration": self._seconds}))
        if not isinstance(built, self.serves):
            raise UserError(f"this takes a {self.serves.__name__}; see PickPlace-v0 and Courier-v0")
        self._task = built
        self._ticks, self._success_reward, robot = ticks, success_reward, self._task.robot
        self._gate, self._world = self._task.gate(), World(robot, config.simulator, config.scene)
        self._span = {
            "position": np.nan_to_num([robot.lower, robot.upper], posinf=np.pi, neginf=-np.pi),
            "velocity": np.outer([-1, 1], robot.max_velocity),
            "effort": np.outer([-1, 1], robot.max_effort),
        }[config.robot.command_interface]
        size, most = len(self._observe(self._world.observation)), np.finfo(np.float32).max
        self.observation_space = gymnasium.spaces.Box(-most, most, (size,), np.float32)
        self.action_space = gymnasium.spaces.Box(-1, 1, (len(robot.names),), np.float32)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        super().reset(seed=seed)
        self._world.reset(trial=int(self.np_random.integers(1, 2**62)))
        observation = self._world.step()
        self._gate.take_over(())
        self._started = observation.time
        self._referee = Referee(
            self._task, SubGoal(0, 0, Phase.PURSUE, 0, tuple(observation.position)), observation
        )
        return self._observe(observation), {}

    def step(self, action: Vector) -> Step:
        world, robot, (low, high) = self._world, self._task.robot, self._span
        wanted, reward = (low + (np.asarray(action) + 1) / 2 * (high - low)).tolist(), 0.0
        for _ in range(self._ticks):
            world.command(robot.settings.command_interface, self._gate(wanted, world.observation))
            progress, ending = self._judge(world.step())
            reward += progress * robot.tick / SECOND
            if ending:
                break
        success = ending is Ending.SUCCESS
        info = {"is_success": success, "robot_seconds": (world.time - self._started) / SECOND}
        over = success or ending is Ending.FAILURE
        reward += self._success_reward * success
        return self._observe(world.observation), reward, over, ending is Ending.DONE, info

    def close(self) -> None:
        self._world.close()

    def _observe(self, observation: Observation) -> Any:
        """An angle that wraps comes as its sine and its cosine."""
        state = self._task.assess(observation).state
        posture, rates = np.split(state, 2)
        wraps = np.array(cast(PostureTask, self._task).circular)
        parts = np.sin(posture[wraps]), np.cos(posture[wraps]), posture[~wraps], rates
        return np.concatenate(parts, dtype=np.float32)

    def _judge(self, observation: Observation) -> tuple[float, Ending | None]:
        situation = self._task.assess(observation)
        return situation.progress, self._referee.watch(observation, situation, under_way=False)


class PickPlaceEnv(TaskEnv):
    """Progress is the nearness of the hand to the object, and of the object to the target."""

    serves = PickPlace
    _task: PickPlace

    def _observe(self, observation: Observation) -> Any:
        parts = observation.position, observation.velocity, observation.object or ()
        return np.concatenate(parts, dtype=np.float32)

    def _judge(self, observation: Observation) -> tuple[float, Ending | None]:
        task, joints = self._task, np.array(observation.position)
        assert task.hand and observation.object
        base, fingers = np.array(observation.object[:3]), task.robot.fingers
        gaps = np.linalg.norm(
            [task.hand.position(joints) - base, base - task.settings.target], axis=1
        )
        released = np.allclose(joints[fingers], task.robot.start[fingers], atol=0.01)
        ending = Ending.DONE if observation.time - self._started >= self._seconds * SECOND else None
        if released and task.conclude(observation, len(task.moves) - 1).at_goal:
            ending = Ending.SUCCESS
        return float(np.exp(-3 * gaps).mean()), ending
