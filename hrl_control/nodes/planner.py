"""The planner node: outcomes in, sub-goals out. It owns the run's folder."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from rclpy.task import Future
from std_msgs.msg import String
from std_srvs.srv import Trigger

from hrl_control.core.contract import Outcome, Phase, SubGoal
from hrl_control.core.errors import UserError
from hrl_control.nodes.base import TaskNode
from hrl_control.nodes.io import topics
from hrl_control.nodes.io.heartbeat import Heartbeat
from hrl_control.nodes.io.messages import (
    MALFORMED,
    pack,
    pack_subgoal,
    publish_signals,
    unpack_outcome,
)
from hrl_control.nodes.io.team import Team
from hrl_control.runs.folder import open_run
from hrl_control.runs.history import History
from hrl_control.runs.supervisor import Supervisor
from hrl_control.subgoals.space import Report
from hrl_control.tasks.files import to_yaml

RETRY = 0.2  # s
PATIENCE = 15.0  # s of waiting before the user is told


class PlannerNode(TaskNode):
    """Repeats each sub-goal until its outcome comes, and resets the robot before each trial.

    On hardware, the operator does that, or the way back to the start is enough.
    """

    def __init__(self, *args: Any) -> None:
        super().__init__("planner", *args)
        if self.task.team and self.options.robot_minutes:  # Their clocks differ.
            raise UserError("a team must end together, so give it trials and not robot_minutes")
        self._team = Team(self, self._go_on, self._on_join) if self.task.team else None
        self._outcome: Outcome | None = None  # that waits for the team
        self._resources = ExitStack()
        self.history = self._resources.enter_context(open_run(self.options, self.task))
        self.on_trial: Callable[[History], None] = self._log_progress
        self._supervisor = Supervisor(
            self.task,
            self.history,
            trials=self.options.trials,
            robot_minutes=self.options.robot_minutes,
            first_id=time.time_ns(),  # above those of an earlier planner
            member=self._team.member if self._team else 0,
            on_trial=self._report_trial,
        )
        self._time = 0
        self.make_live(self._supervisor.planner)
        self._recording = not self.options.record
        self._reset_done: int | None = None
        self._request: Future | None = None
        self._moved = self._sent = time.monotonic()

        self._subgoals, self._trials = self.offer(topics.SUBGOAL), self.offer(topics.TRIAL)
        self._signals = self.offer(topics.LEARNING)
        self._reset = self.create_client(Trigger, topics.RESET)
        hardware = self.options.hardware
        self._simulated = hardware in ("simulator", "pybullet")
        self._attended = hardware == "robot" and self.task.config.trials.reset == "operator"
        self.create_service(Trigger, topics.NEXT_TRIAL, self._on_next_trial)
        self.offer(topics.RUN).publish(String(data=to_yaml(self.task.config)))
        self.listen(topics.OUTCOME, self._on_outcome)
        self.listen(topics.RECORDING, self._on_recording)
        self.every(RETRY / 2, self._retry)
        self._heartbeat = None if self.options.lock_step else Heartbeat(self)

    @property
    def robot_time(self) -> int:
        return self._time

    def close(self) -> None:
        if self._heartbeat:
            self._heartbeat.close()
        super().close()
        self._resources.close()

    def wind_down(self) -> None:
        self.finished = True
        if self._heartbeat:
            self._heartbeat.goes_on = False

    def _on_next_trial(self, _: object, reply: Trigger.Response) -> Trigger.Response:
        subgoal = self._supervisor.subgoal
        reply.success = self._attended and self._needs_reset()
        reply.message = "No trial is waiting for the operator."
        if subgoal and reply.success:
            self._reset_done, reply.message = subgoal.id, f"Trial {subgoal.trial} may begin."
            self._proceed()
        return reply

    def _needs_reset(self) -> bool:
        subgoal = self._supervisor.subgoal
        starts = (
            subgoal is not None and subgoal.phase is Phase.START and self._reset_done != subgoal.id
        )
        return starts and (self._simulated or self._attended)

    def _on_recording(self, _: String) -> None:
        self._recording = True
        self._proceed()

    def _on_outcome(self, message: DiagnosticArray) -> None:
        try:
            outcome = unpack_outcome(message, self.task.state_names)
        except MALFORMED as error:
            self.get_logger().error(f"Ignoring a malformed outcome: {error!r}")
            return
        self._time = max(self._time, outcome.ended)
        subgoal = self._supervisor.subgoal
        if subgoal and subgoal.id == outcome.id:
            self._outcome = outcome
            if self._team and subgoal.phase is not Phase.RETURN:
                self._team.report(self._supervisor.report(outcome))
            else:
                self._go_on()

    def _on_join(self) -> None:
        """A trial that the new member did not begin is lost. A START is simply reported again."""
        if self._supervisor.subgoal and self._supervisor.subgoal.phase is Phase.PURSUE:
            self._supervisor.start_again()
        self._proceed()

    def _go_on(self, team: Sequence[Report] = ()) -> None:
        subgoal, outcome = self._supervisor.subgoal, self._outcome
        if subgoal and outcome and not self.finished and self._supervisor.hear(outcome, team):
            self._moved = time.monotonic()
            if self._attended and self._needs_reset():
                self.get_logger().info(f"Waiting for {self._awaited()}.")
            self._proceed()
            publish_signals(self._signals, "planner", self._supervisor.planner, subgoal, outcome)

    def _retry(self) -> None:
        now = time.monotonic()
        if now - self._sent >= RETRY:
            self._proceed()
        if now - self._moved > PATIENCE + self.task.config.subgoals.duration:
            self._moved = now
            self.get_logger().warning(f"Still waiting for {self._awaited()}.")

    def _awaited(self) -> str:
        if not self._recording:
            return f"the recorder on {self.resolve_topic_name(topics.RECORDING.name)}"
        if self._team and self._team.awaited:
            return f"{' and '.join(self._team.awaited)} on {topics.TEAM.name}"
        if self._needs_reset() and self._attended:
            return f"the operator's call of {self.resolve_service_name(topics.NEXT_TRIAL)}"
        if self._needs_reset():
            return f"the service {self.resolve_service_name(topics.RESET)}"
        return f"an outcome on {self.resolve_topic_name(topics.OUTCOME.name)}"

    def _proceed(self) -> None:
        subgoal, self._sent = self._supervisor.subgoal, time.monotonic()
        if subgoal is None:
            self.finished = True
        if subgoal is None or self.finished or not self._recording:
            return
        if subgoal.phase is Phase.START and self.options.hardware != "robot":
            self._check_alone()
        if not self._needs_reset():
            self._publish(subgoal)
        elif self._simulated and self._reset.service_is_ready():
            self._request_reset(subgoal)

    def _check_alone(self) -> None:
        states, nodes = self.topics.joint_states.name, self.get_node_names_and_namespaces()
        managers = nodes.count(("controller_manager", self.get_namespace()))
        if self.count_publishers(states) > 1 or managers > (self.options.hardware != "simulator"):
            raise UserError(
                f"another robot runs beside {self.resolve_topic_name(states)} and could obey this "
                "simulation's commands; use another namespace or ROS_DOMAIN_ID"
            )

    def _publish(self, subgoal: SubGoal) -> None:
        self._subgoals.publish(pack_subgoal(subgoal, self._supervisor.space, self._time))

    def _request_reset(self, subgoal: SubGoal) -> None:
        def on_reply(_: Future) -> None:  # An exception in here would crash the executor.
            if self._supervisor.subgoal is subgoal and not self.finished:
                self._reset_done = subgoal.id
                self._publish(subgoal)

        if self._request and not self._request.done():
            self._reset.remove_pending_request(self._request)
        self._request = self._reset.call_async(Trigger.Request())
        self._request.add_done_callback(on_reply)

    def _report_trial(self, history: History) -> None:
        row = history.row()
        self._trials.publish(pack("trial", row.pop("ending"), row, self._time))
        self.on_trial(history)

    def _log_progress(self, history: History) -> None:
        if history.trials[-1].success or len(history.trials) % 10 == 0:
            self.get_logger().info(history.describe())
