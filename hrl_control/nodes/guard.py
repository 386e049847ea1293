"""The monitor of a skill that runs in real time, connected to the graph."""

import time
from collections.abc import Callable

from diagnostic_msgs.msg import DiagnosticArray
from std_msgs.msg import Bool, Empty, Float64MultiArray, String

from hrl_control.core.contract import SECOND, Observation
from hrl_control.nodes.base import TaskNode
from hrl_control.nodes.io import topics
from hrl_control.nodes.io.commands import PROOF, STOP, CommandPublisher, label_of
from hrl_control.nodes.io.inspection import Inspection
from hrl_control.nodes.io.subscriptions import Subscriptions
from hrl_control.robots.trajectory import Command
from hrl_control.safety.gate import Gate
from hrl_control.safety.liveness import Party
from hrl_control.safety.states import State
from hrl_control.skills.catalogue import build_monitor

POLL = 0.01  # s
SURVEY = 0.1  # s between looks at the graph
STALLED = "this node stalled, and the watchdog took over"


class Guard:
    """It calls `on_change` after each change of the monitor's state."""

    def __init__(
        self,
        node: TaskNode,
        sensors: Subscriptions,
        commands: CommandPublisher,
        gate: Gate,
        on_change: Callable[[], None],
    ) -> None:
        self._sensors, self._commands, self._on_change = sensors, commands, on_change
        self.monitor = monitor = build_monitor(node.task, gate, node.options.hardware)
        monitor.on_change, self._liveness = self._announce, monitor.liveness
        self._needs_watchdog = node.options.hardware != "simulator"
        self._sent = False  # whether a command has served as a heartbeat since the last poll
        self._planned = False  # whether a planner is known to run
        self.inspection = Inspection(node, node.task, sensors)
        self._beats, self._states = node.offer(topics.SKILL_BEAT), node.offer(topics.STATE)
        self._states.publish(String(data=monitor.state.value))
        self._watchdog = node.listen(topics.WATCHDOG_BEAT, self._on_watchdog).topic_name
        self._echoes = node.listen(topics.WATCHED, self._on_echo)
        node.listen(topics.PLANNER_BEAT, self._on_planner)
        node.listen(topics.SAFETY, self._on_event)
        node.every(POLL, self._poll)
        node.every(SURVEY, self._survey)

    @property
    def running(self) -> bool:
        """Whether the skill may command the robot. Ask just before it does."""
        self._check_stall()
        return self.monitor.state is State.RUNNING

    def obstacles(self) -> list[str]:
        return self.inspection.problems() + self._unwatched()

    def start(self) -> None:
        self.monitor.witnessed = not self._echoes.get_publisher_count()
        self.monitor.start()

    def send(self, command: Command) -> int:
        """Send a skill's command. Return the nanoseconds since its observation came."""
        if command and self.running:
            self._commands.send(command)
            self.monitor.sent(command)
            self._sent = True
            if self._liveness.is_overdue(now := time.monotonic()):  # It froze while it published.
                if self.monitor.observer.interface != "effort":  # There the watchdog is a servo.
                    self._commands.send(self.monitor.parting(), kind=STOP)
                self._leave(STALLED)
            self._liveness.spoke(now)
        return round(self._liveness.silence(Party.ROBOT, time.monotonic()) * SECOND)

    def read(self, observation: Observation) -> Observation:
        self._check_stall()
        return self.monitor.read(observation, time.monotonic())

    def hold(self) -> None:
        kind = PROOF if self.monitor.state is State.PROVING else STOP
        command = self.monitor.hold(time.monotonic())
        if not self._check_stall():
            self._commands.send(command, kind=kind)

    def close(self) -> None:
        if not self._check_stall():
            self._commands.send(self.monitor.parting(), kind=STOP)

    def _announce(self) -> None:
        monitor = self.monitor
        if monitor.state is State.STOPPED:
            self._commands.report_stop(monitor.reason, self._sensors.time)
        self._states.publish(String(data=monitor.state.value))
        self._on_change()

    def _check_stall(self) -> bool:
        """What it knows after a stall is out of date, so it leaves the stop to the watchdog."""
        if stalled := self.monitor.moving and self._liveness.is_overdue(time.monotonic()):
            self._leave(STALLED)
        return stalled

    def _leave(self, reason: str) -> None:
        self.monitor.leave()
        self.monitor.stop(reason)

    def _poll(self) -> None:
        now = time.monotonic()  # first, so that a freeze further down counts as silence
        self._check_stall()
        problems = self._sensors.problems() + self._unwatched()
        if self._planned and self._liveness.is_silent(Party.PLANNER, now):
            problems.append("the planner has fallen silent")
            self._planned = self.monitor.state.active
        if self.monitor.poll(now, problems):
            self.hold()
        if self.monitor.observer.command is not None and not self._sent:
            self._beats.publish(Empty())
        self._sent = False
        self._liveness.spoke(now)

    def _survey(self) -> None:
        if self.monitor.state.active and (rivals := self.inspection.rivals()):
            self.monitor.stop("; ".join(rivals))

    def _unwatched(self) -> list[str]:
        silent = self._liveness.is_silent(Party.WATCHDOG, time.monotonic())
        return [f"no watchdog on {self._watchdog}"] * (silent and self._needs_watchdog)

    def _on_watchdog(self, _: Empty) -> None:
        self._liveness.hear(Party.WATCHDOG, time.monotonic())

    def _on_echo(self, message: Float64MultiArray) -> None:
        if label_of(message) == PROOF:
            self.monitor.witnessed = True
        elif self.monitor.observer.command is None:
            self.monitor.take_over(message.data.tolist())

    def _on_planner(self, goes_on: Bool) -> None:
        self._liveness.hear(Party.PLANNER, time.monotonic())
        self._planned = goes_on.data
        if not goes_on.data:
            self.monitor.pause()

    def _on_event(self, message: DiagnosticArray) -> None:
        for status in message.status:
            if status.name == "watchdog":
                self._leave(f"the watchdog took over, as {status.message}")
