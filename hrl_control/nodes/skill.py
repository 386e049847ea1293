"""The controller and the DMP executor: observations and sub-goals in, commands and outcomes out."""

import time
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from geometry_msgs.msg import PoseStamped
from sensor_msgs.msg import Imu, JointState

from hrl_control.contract import Observation, Outcome
from hrl_control.errors import UserError
from hrl_control.nodes import topics
from hrl_control.nodes.base import TaskNode
from hrl_control.nodes.commanding import Commanding
from hrl_control.nodes.messages import MALFORMED, from_stamp, pack_outcome, unpack_subgoal
from hrl_control.nodes.sensing import Sensing
from hrl_control.runs.checkpoints import Checkpoints
from hrl_control.runs.pursuit import Command
from hrl_control.runs.skills import build_pursuit

SILENCE = 5.0  # s without an observation before the user is told


class SkillNode(TaskNode):
    """Answers each observation with one command.

    The observation that ends a sub-goal is answered under the next one. A lock-step simulator
    waits for that; if the robot moves on instead, the last target is held meanwhile.
    """

    def __init__(self, name: str, *args: Any) -> None:
        super().__init__(name, *args)
        robot, config = self.task.robot, self.task.config
        if name != config.skill:
            raise UserError(f"this task's joints are commanded by {config.skill}; start that node")
        self._pursuit = build_pursuit(self.task, Checkpoints(self.options.folder))
        self.make_live(self._pursuit.skill)
        self._sensing = Sensing(
            robot.names,
            robot.tick,
            imu=bool(robot.settings.imu_link),
            object=bool(config.scene.object),
            in_step=not self.options.realtime,
        )
        self._rewinds = 0
        self._waiting: Observation | None = None
        self._answered: tuple[Command, int] | None = None
        self._latest: Observation | None = None
        self._heard = time.monotonic()

        self._commands = Commanding(self)
        self._outcomes = self.offer(topics.OUTCOME)
        self.listen(topics.SUBGOAL, self._on_subgoal)
        self.listen(topics.JOINT_STATES, self._on_joints, topics.BEST_EFFORT)
        if robot.settings.imu_link:
            self.listen(topics.IMU, self._on_imu, topics.BEST_EFFORT)
        if config.scene.object:
            self.listen(topics.OBJECT, self._on_object, topics.BEST_EFFORT)
        self.every(SILENCE / 5, self._check_silence)

    def close(self) -> None:
        if self._latest and (command := self._pursuit.stop(self._latest)):
            for _ in range(3):  # ros2_control subscribes best-effort.
                self._commands.send(command, self._latest.time)
                time.sleep(0.01)
        super().close()

    def _on_subgoal(self, message: DiagnosticArray) -> None:
        try:
            subgoal = unpack_subgoal(message, self.task)
        except MALFORMED as error:
            self.get_logger().error(f"Ignoring a malformed sub-goal: {error!r}")
            return
        self._pursuit.accept(subgoal)
        if (outcome := self._pursuit.outcome) and outcome.id == subgoal.id:
            self._report(outcome)  # The planner has not heard it.
        self._answer()

    def _on_joints(self, message: JointState) -> None:
        if observation := self._sensing.add_joints(message):
            self._on_observation(observation)
        elif self._answered and not (self._waiting or self.options.realtime):
            command, tick = self._answered
            if from_stamp(message.header.stamp) == tick:  # The simulator has not heard it.
                self._commands.send(command, tick)

    def _on_imu(self, message: Imu) -> None:
        if observation := self._sensing.add_imu(message):
            self._on_observation(observation)

    def _on_object(self, message: PoseStamped) -> None:
        if observation := self._sensing.add_object(message):
            self._on_observation(observation)

    def _on_observation(self, observation: Observation) -> None:
        pursuit, self._heard = self._pursuit, time.monotonic()
        if self._rewinds != self._sensing.rewinds:
            self._rewinds = self._sensing.rewinds
            self.get_logger().warning("The robot's clock jumped back.")
            pursuit.abort()
        self._waiting = self._latest = observation
        if pursuit.outcome:
            self._send(pursuit.command(observation), observation)
        self._answer()

    def _answer(self) -> None:
        if self._waiting is None or not self._pursuit.active:
            return
        answer = self._pursuit.tick(self._waiting)
        if isinstance(answer, Outcome):
            self._report(answer)
        else:
            self._send(answer, self._waiting)

    def _send(self, command: Command, observation: Observation) -> None:
        self._waiting, self._answered = None, (command, observation.time)
        self._commands.send(*self._answered)

    def _report(self, outcome: Outcome) -> None:
        self._outcomes.publish(pack_outcome(outcome, self.task.state_names))

    def _check_silence(self) -> None:
        if not self._pursuit.active or time.monotonic() - self._heard < SILENCE:
            return
        self._heard = time.monotonic()
        what, topic = self._sensing.missing()
        name = self.resolve_topic_name(topic.name)
        self.get_logger().error(f"No new {what} on {name} for {SILENCE:g} s.")
