"""The controller node: observations and sub-goals in, commands and outcomes out."""

import time
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from sensor_msgs.msg import Imu, JointState
from std_msgs.msg import Float64MultiArray, MultiArrayDimension

from hrl_control.contract import Observation, Outcome
from hrl_control.nodes import topics
from hrl_control.nodes.base import TaskNode
from hrl_control.nodes.messages import MALFORMED, from_stamp, pack_outcome, unpack_subgoal
from hrl_control.nodes.sensing import Sensing
from hrl_control.runs.checkpoints import Checkpoints
from hrl_control.runs.pursuit import Pursuit

SILENCE = 5.0  # s without an observation before the user is told


class ControllerNode(TaskNode):
    """Answers each observation with one command.

    The observation that ends a sub-goal is answered under the next one. A lock-step simulator
    waits for that; if the robot moves on instead, the last target is held meanwhile.
    """

    def __init__(self, *args: Any) -> None:
        super().__init__("controller", *args)
        robot = self.task.robot
        self._pursuit = Pursuit(self.task, Checkpoints(self.options.folder))
        self.make_live(self._pursuit.skill)
        self._sensing = Sensing(robot.names, robot.tick, imu=bool(robot.settings.imu_link))
        self._rewinds = 0
        self._waiting: Observation | None = None
        self._answered: int | None = None
        self._heard = time.monotonic()
        self._command = Float64MultiArray()
        self._command.layout.dim = [MultiArrayDimension(size=len(robot.names))]
        self._command.layout.dim[0].stride = len(robot.names)

        self._commands = self.offer(topics.commands(robot.settings.command_interface))
        self._outcomes = self.offer(topics.OUTCOME)
        self.listen(topics.SUBGOAL, self._on_subgoal)
        self.listen(topics.JOINT_STATES, self._on_joints, topics.BEST_EFFORT)
        if robot.settings.imu_link:
            self.listen(topics.IMU, self._on_imu, topics.BEST_EFFORT)
        self.every(SILENCE / 5, self._check_silence)

    def close(self) -> None:
        if command := self._pursuit.limiter.stop():
            for _ in range(3):  # ros2_control subscribes best-effort.
                self._commands.publish(Float64MultiArray(data=command))
                time.sleep(0.01)
        super().close()

    def _on_subgoal(self, message: DiagnosticArray) -> None:
        try:
            subgoal = unpack_subgoal(message, self.task.robot.names)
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
        elif from_stamp(message.header.stamp) == self._answered and not self._waiting:
            self._commands.publish(self._command)  # The simulator has not heard it.

    def _on_imu(self, message: Imu) -> None:
        if observation := self._sensing.add_imu(message):
            self._on_observation(observation)

    def _on_observation(self, observation: Observation) -> None:
        pursuit, self._heard = self._pursuit, time.monotonic()
        if self._rewinds != self._sensing.rewinds:
            self._rewinds = self._sensing.rewinds
            self.get_logger().warning("The robot's clock jumped back.")
            pursuit.abort()
        self._waiting = observation
        if pursuit.outcome:
            self._send(pursuit.hold(observation), observation)
        self._answer()

    def _answer(self) -> None:
        if self._waiting is None or not self._pursuit.active:
            return
        answer = self._pursuit.tick(self._waiting)
        if isinstance(answer, Outcome):
            self._report(answer)
        else:
            self._send(answer, self._waiting)

    def _send(self, command: list[float], observation: Observation) -> None:
        # ros2_control ignores the label. It tells a lock-step simulator which tick is meant.
        self._command.layout.dim[0].label = str(observation.time)
        self._command.data = command
        self._commands.publish(self._command)
        self._waiting, self._answered = None, observation.time

    def _report(self, outcome: Outcome) -> None:
        self._outcomes.publish(pack_outcome(outcome, self.task.state_names))

    def _check_silence(self) -> None:
        if not self._pursuit.active or time.monotonic() - self._heard < SILENCE:
            return
        self._heard = time.monotonic()
        missing = self._sensing.missing()
        topic = self.resolve_topic_name((topics.JOINT_STATES if missing else topics.IMU).name)
        what = f"position and velocity of {', '.join(missing)}" if missing else "orientation"
        self.get_logger().error(f"No new {what} on {topic} for {SILENCE:g} s.")
