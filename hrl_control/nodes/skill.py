"""The controller and the DMP executor: observations and sub-goals in, commands and outcomes out."""

import math
import time
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray

from hrl_control.contract import Ending, Observation, Outcome, Phase
from hrl_control.errors import UserError
from hrl_control.nodes import topics
from hrl_control.nodes.commanding import Commanding
from hrl_control.nodes.guard import Guard
from hrl_control.nodes.managed import ManagedNode
from hrl_control.nodes.markers import markers
from hrl_control.nodes.messages import (
    MALFORMED,
    pack_outcome,
    publish_signals,
    unpack_subgoal,
)
from hrl_control.nodes.senses import Senses
from hrl_control.nodes.timing import Timing
from hrl_control.robots.figure import Figure
from hrl_control.robots.trajectory import Command
from hrl_control.runs.checkpoints import Checkpoints
from hrl_control.runs.skills import build_pursuit, warm_up

POLL = 0.01  # s
SURVEY = 0.25  # s between looks at the graph
PATIENCE = 0.5  # s that a trial waits for its next sub-goal, before the robot stops where it is
SILENCE = 5.0  # s between two reminders


class SkillNode(ManagedNode):
    """While active, it answers each observation with one command. Otherwise it holds the robot.

    The observation that ends a sub-goal is answered under the next one. A lock-step simulator
    waits for that. A robot that moves on holds its last target, and at the start posture it does
    so at once.
    """

    def __init__(self, name: str, *args: Any) -> None:
        super().__init__(name, *args)
        task, lock_step = self.task, self.options.lock_step
        if name != task.config.skill:
            raise UserError(f"this task's joints are commanded by {task.config.skill}; start that")
        self._pursuit = build_pursuit(task, Checkpoints(self.options.folder))
        self._pursuit.teleports = lock_step
        self._figure = Figure(task.robot)
        self._starts_itself = self.options.hardware != "robot"
        self._waiting: Observation | None = None
        self._answered: tuple[Command, int] | None = None
        self._saver, self._reminded = ThreadPoolExecutor(1), time.monotonic()
        self._ended = -math.inf
        self._saving: Future[None] | None = None
        if not lock_step:
            warm_up(task)

        self._commands = Commanding(self)
        self._outcomes = self.offer(topics.OUTCOME)
        self._markers = self.offer(topics.MARKERS)
        self.listen(topics.SUBGOAL, self._on_subgoal)
        self._senses = Senses(self, task, self._on_observation, in_step=lock_step)
        self._signals, self._timing = self.offer(topics.LEARNING), Timing(self)
        self.make_live(self._pursuit.skill)
        self._guard = None if lock_step else Guard(self, self._senses)
        if lock_step:
            self._senses.on_repeat = self._on_repeat
            self.start()
        else:
            self.listen(topics.SAFETY, self._on_event)
            self.every(POLL, self._poll)
        self.every(SURVEY, self._survey)

    @property
    def robot_time(self) -> int:
        return self._senses.time

    @property
    def settled(self) -> bool:
        return self._commands.stopped or not self._guard

    def wind_down(self) -> None:
        self.stop()

    def close(self) -> None:
        if self._guard or self._commands.moving:
            self._commands.brake(None)
        self._saver.shutdown()
        super().close()

    def obstacles(self) -> list[str]:
        return self._guard.obstacles() if self._guard else []

    def halt(self) -> None:
        self._starts_itself = False
        if self._guard:
            self._commands.brake(self._senses.fresh)
        self._pursuit.abort()

    def _fault(self, reason: str, *, brake: bool = True) -> None:
        """A simulation starts again by itself. Hardware waits for the operator."""
        if not brake:
            self._commands.forget()
        if self.active:
            self.pause()
            self._starts_itself = self.options.hardware != "robot"
            self._commands.report_stop(reason, self._senses.time)

    def _check_stall(self) -> None:
        """What it knows after a stall is out of date, so it leaves the stop to the watchdog."""
        if self._guard and self._commands.moving and self._guard.overdue:
            self._fault("this node stalled, and the watchdog took over", brake=False)

    def _on_event(self, message: DiagnosticArray) -> None:
        for status in message.status:
            if status.name == "watchdog":
                self._fault(f"the watchdog took over, as {status.message}", brake=False)

    def _poll(self) -> None:
        assert self._guard
        self._check_stall()
        if faults := self._guard.faults():
            self._fault("; ".join(faults))
            if not self._senses.fresh:
                self._commands.brake(None)
        if self._commands.in_force:
            self._guard.beat()

    def _survey(self) -> None:
        if self._saving and self._saving.done():
            self._saving.result()
        if self._guard and self.active and (rivals := self._guard.inspection.rivals()):
            self._fault("; ".join(rivals))
        elif self._guard and not self.active:
            self._guard.inspection.ask()
        if self._starts_itself and not self.active:
            self.start()
        if time.monotonic() - self._reminded > SILENCE:
            self._remind()

    def _remind(self) -> None:
        self._reminded = time.monotonic()
        if not self.active:
            call = f"the operator's call of {self.resolve_service_name('hrl/start')}"
            self.get_logger().warning(f"Waiting: {'; '.join(self.obstacles()) or call}.")
        elif self._pursuit.active and (problems := self._senses.problems()):
            self.get_logger().error(f"Waiting: {problems[0]}.")

    def _on_subgoal(self, message: DiagnosticArray) -> None:
        try:
            subgoal = unpack_subgoal(message, self.task)
        except MALFORMED as error:
            self.get_logger().error(f"Ignoring a malformed sub-goal: {error!r}")
            return
        self._check_stall()
        if self._saving and not self._saving.done():
            return  # The planner sends it again.
        new = self.active and self._pursuit.accept(subgoal)
        if (outcome := self._pursuit.outcome) and outcome.id == subgoal.id:
            self._report(outcome)  # The planner has not heard it.
        self._answer()
        if new and self._markers.get_subscription_count():
            self._markers.publish(markers(self._figure, self._pursuit.goal))

    def _on_repeat(self, stamp: int) -> None:
        """A lock-step simulator that repeats a tick has not heard the answer."""
        if self._answered and stamp == self._answered[1] and self.active and not self._waiting:
            self._commands.send(*self._answered)

    def _on_observation(self, observation: Observation) -> None:
        began = time.perf_counter()
        self._respond(observation)
        self._timing.add(observation.time, time.perf_counter() - began)

    def _respond(self, observation: Observation) -> None:
        self._check_stall()
        if self._guard and self._guard.clock_jumped(observation):
            self._fault("the joint states' clock jumped")
        elif not self._guard and self._answered and observation.time <= self._answered[1]:
            self._pursuit.abort()  # The simulator was restarted.
        self._waiting = observation
        if not self.active:
            if self._guard:
                self._commands.brake(observation)
        elif self._pursuit.active:
            self._answer()
        elif self._guard and self._commands.moving and time.monotonic() - self._ended > PATIENCE:
            if not self._commands.braking:
                self._pursuit.abort()
            self._commands.brake(observation)
        elif self._pursuit.outcome or self._commands.in_force:
            self._send(self._pursuit.command(observation), observation)

    def _answer(self) -> None:
        subgoal = self._pursuit.subgoal
        if self._waiting is None or subgoal is None or not self._pursuit.active:
            return
        answer = self._pursuit.tick(self._waiting)
        if isinstance(answer, Outcome):
            self._ended = time.monotonic()
            if self._guard and subgoal.phase is not Phase.PURSUE and answer.ending is Ending.DONE:
                self._send(self._pursuit.command(self._waiting), self._waiting)
            self._report(answer)
            publish_signals(self._signals, self.get_name(), self._pursuit.skill, subgoal, answer)
        else:
            self._send(answer, self._waiting)

    def _send(self, command: Command, observation: Observation) -> None:
        self._waiting, self._answered = None, (command, observation.time)
        self._commands.send(*self._answered)
        if self._guard and command:
            self._guard.alive()
            self._pursuit.postpone(self._guard.delay)

    def _report(self, outcome: Outcome) -> None:
        def save_and_report() -> None:
            if self._pursuit.unsaved:
                self._pursuit.save()
            self._outcomes.publish(pack_outcome(outcome, self.task.state_names))

        if self._pursuit.unsaved and self._guard:  # The disk must not stall the control loop.
            self._saving = self._saver.submit(save_and_report)
        else:
            save_and_report()
