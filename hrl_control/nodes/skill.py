"""The controller and the DMP executor: observations and sub-goals in, commands and outcomes out."""

import math
import time
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray

from hrl_control.core.checkpoints import Checkpoints
from hrl_control.core.contract import Ending, Observation, Outcome, Phase
from hrl_control.core.errors import UserError
from hrl_control.nodes.bringup.priority import SKILL
from hrl_control.nodes.guard import Guard
from hrl_control.nodes.guest import Guest
from hrl_control.nodes.io import topics
from hrl_control.nodes.io.commands import CommandPublisher
from hrl_control.nodes.io.markers import markers
from hrl_control.nodes.io.messages import (
    MALFORMED,
    pack_outcome,
    publish_signals,
    unpack_subgoal,
)
from hrl_control.nodes.io.subscriptions import Subscriptions
from hrl_control.nodes.io.timing import Timing
from hrl_control.nodes.managed import ManagedNode
from hrl_control.robots.figure import Figure
from hrl_control.robots.trajectory import Command
from hrl_control.safety.states import State
from hrl_control.skills.runner import SkillRunner, warm_up

SURVEY = 0.25  # s between tries to start
PATIENCE = 0.5  # s that a trial waits for its next sub-goal, before the robot stops where it is
SILENCE = 5.0  # s between two reminders


class SkillNode(ManagedNode):
    """While it runs, it answers each observation with one command. Otherwise the robot is held.

    The observation that ends a sub-goal is answered under the next one. A lock-step simulator
    waits for that. A robot that moves on holds its last target, and at the start posture it does
    so at once.
    """

    priority = SKILL

    def __init__(self, name: str, *args: Any) -> None:
        super().__init__(name, *args)
        task, lock_step = self.task, self.options.lock_step
        if name != task.config.skill:
            raise UserError(f"this task's joints are commanded by {task.config.skill}; start that")
        on_hardware = self.options.hardware == "robot"
        self._runner = runner = SkillRunner(task, Checkpoints(self.options.folder), on_hardware)
        runner.teleports = lock_step
        self._figure = Figure(task.robot)
        self._starts_itself = not on_hardware
        self._waiting: Observation | None = None
        self._answered: tuple[Command, int] | None = None
        self._saver, self._reminded = ThreadPoolExecutor(1), time.monotonic()
        self._ended = -math.inf
        self._saving: Future[None] | None = None
        if not lock_step:
            warm_up(task)

        self._commands = commands = CommandPublisher(self)
        self._outcomes = self.offer(topics.OUTCOME)
        self._markers = self.offer(topics.MARKERS)
        self.listen(topics.SUBGOAL, self._on_subgoal)
        self._sensors = sensors = Subscriptions(self, task, self._on_observation, in_step=lock_step)
        self._signals, self._timing = self.offer(topics.LEARNING), Timing(self)
        self.make_live(runner.skills[name])
        self.guests = [
            Guest(self, each, runner.skills[each], *args) for each in task.config.skills[1:]
        ]
        self._guard: Guard | None = None
        if lock_step:
            sensors.on_repeat = self._on_repeat
            self.start()
        else:
            self._guard = Guard(self, sensors, commands, runner.gate, self._on_state)
        self.every(SURVEY, self._survey)

    @property
    def robot_time(self) -> int:
        return self._sensors.time

    @property
    def settled(self) -> bool:
        return not self._guard or self._guard.monitor.settled

    @property
    def running(self) -> bool:
        return self._guard.running if self._guard else self.active

    def wind_down(self) -> None:
        self.stop()

    def close(self) -> None:
        if self._guard:
            self._guard.close()
        self._saver.shutdown()
        super().close()

    def obstacles(self) -> list[str]:
        return self._guard.obstacles() if self._guard else []

    def begin(self) -> None:
        if self._guard:
            self._guard.start()

    def halt(self) -> None:
        self._runner.abort()
        self._ended = -math.inf
        if not self._guard or self._guard.monitor.state.active:  # It is the operator's wish.
            self._starts_itself = False
        if self._guard:
            self._guard.monitor.pause()

    def _on_state(self) -> None:
        """After a fault, a simulation starts again by itself. Hardware waits for the operator."""
        assert self._guard
        monitor = self._guard.monitor
        self._runner.setbacks += monitor.state is State.STOPPED
        if monitor.state is State.WAITING:
            self.get_logger().error(f"The start is refused: {monitor.reason}.")
        if not monitor.state.active:
            self.pause()
        self.reply_to_starts(monitor.reason)

    def _survey(self) -> None:
        if self._saving and self._saving.done():
            self._saving.result()
        if self._guard and not self.active:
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
        elif self._runner.active and (problems := self._sensors.problems()):
            self.get_logger().error(f"Waiting: {problems[0]}.")

    def _on_subgoal(self, message: DiagnosticArray) -> None:
        try:
            subgoal = unpack_subgoal(message, self._runner.space)
        except MALFORMED as error:
            self.get_logger().error(f"Ignoring a malformed sub-goal: {error!r}")
            return
        if self._saving and not self._saving.done():
            return  # The planner sends it again.
        new = self.running and self._runner.accept(subgoal)
        if (outcome := self._runner.outcome) and outcome.id == subgoal.id:
            self._report(outcome)  # The planner has not heard it.
        self._answer()
        if new and self._markers.get_subscription_count():
            self._markers.publish(markers(self._figure, self._runner.skill.goal))

    def _on_repeat(self, stamp: int) -> None:
        """A lock-step simulator that repeats a tick has not heard the answer."""
        if self._answered and stamp == self._answered[1] and self.active and not self._waiting:
            self._commands.send(*self._answered)

    def _on_observation(self, observation: Observation) -> None:
        began = time.perf_counter()
        if self._guard:
            self._respond_in_real_time(self._guard, self._guard.read(observation))
        else:
            if self._answered and observation.time <= self._answered[1]:
                self._runner.abort()  # The simulator was restarted.
            self._respond(observation)
        self._timing.add(observation.time, time.perf_counter() - began)

    def _respond_in_real_time(self, guard: Guard, observation: Observation) -> None:
        monitor = guard.monitor
        busy = self._runner.active or time.monotonic() - self._ended < PATIENCE
        if busy:
            self._respond(observation)
        else:
            self._waiting = None
            if monitor.moving and not monitor.brake:
                self._runner.abort()
        monitor.watch(observation)
        if not self.running or (not busy and (monitor.moving or monitor.brake)):
            guard.hold()

    def _respond(self, observation: Observation) -> None:
        self._waiting = observation
        if self._runner.active:
            self._answer()
        elif self.running and self._runner.outcome:
            self._send(self._runner.command(observation), observation)

    def _answer(self) -> None:
        subgoal, observation = self._runner.subgoal, self._waiting
        if observation is None or subgoal is None or not self._runner.active:
            return
        answer = self._runner.tick(observation)
        if not isinstance(answer, Outcome):
            self._send(answer, observation)
            return
        self._ended = time.monotonic()
        if self._guard and self._runner.refusal:
            self._guard.monitor.stop(self._runner.refusal)
        elif self._guard and subgoal.phase is not Phase.PURSUE and answer.ending is Ending.DONE:
            self._send(self._runner.command(observation), observation)
        self._report(answer)
        name = self._runner.section_of(subgoal.index)
        publish_signals(self._signals, name, self._runner.skill, subgoal, answer)

    def _send(self, command: Command, observation: Observation) -> None:
        self._waiting, self._answered = None, (command, observation.time)
        if not self._guard:
            self._commands.send(*self._answered)
        elif command:
            self._runner.skill.postpone(self._guard.send(command))

    def _report(self, outcome: Outcome) -> None:
        def save_and_report() -> None:
            if self._runner.unsaved:
                self._runner.save()
            self._outcomes.publish(pack_outcome(outcome, self.task.state_names))

        if self._runner.unsaved and self._guard:  # The disk must not stall the control loop.
            self._saving = self._saver.submit(save_and_report)
        else:
            save_and_report()
