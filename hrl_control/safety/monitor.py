"""The monitor: it decides whether a skill may command the robot, and holds the robot otherwise."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from hrl_control.core.contract import SECOND, Observation
from hrl_control.robots.trajectory import Command
from hrl_control.safety.brake import Brake
from hrl_control.safety.gate import Gate
from hrl_control.safety.liveness import Liveness, Party, patience_of
from hrl_control.safety.observer import Observer
from hrl_control.safety.proof import Proof
from hrl_control.safety.settings import SafetySettings
from hrl_control.safety.states import TRANSITIONS, Event, State
from hrl_control.safety.turns import Turns

TRESPASS = 0.02  # m by which the robot may be further out of its workspace than it has been
PERIOD = 17 * SECOND // 1000  # between two looks at a robot that a skill commands; half for efforts
UNHEARD = "the watchdog does not hear the commands yet; try again"


class Monitor:
    """For each observation: `read` it, let a running skill answer, `watch`, and else `hold`.

    So the watching delays no command. `now` is always in the seconds of a steady clock.
    """

    def __init__(
        self,
        gate: Gate,
        interface: str,
        settings: SafetySettings,
        gains: tuple[float, float],
        *,
        wary: bool = True,
    ) -> None:
        """Unless it is `wary`, it takes the robot's word that it listens and follows."""
        self.gate, self._gains, self._wary, robot = gate, gains, wary, gate.robot
        self.state, self.reason = State.WAITING, ""
        self.on_change: Callable[[], None] = lambda: None
        self.observer, self._turns = Observer(robot, interface, settings), Turns(robot)
        self.liveness = Liveness(patience_of(robot, settings), settings.timeout)
        self.brake: Brake | None = None
        self._proof: Proof | None = None
        self._period = PERIOD // (1 + (interface == "effort"))
        self._attempts, self._depth = 0, math.inf
        self.witnessed = True
        """Whether the watchdog, if there is one, has heard a command of this proof."""

    @property
    def moving(self) -> bool:
        """Whether the command in force needs someone to watch over it."""
        course = self.observer.course
        return not course.over if course else self.observer.command is not None

    @property
    def settled(self) -> bool:
        """Whether the robot may be left alone."""
        return self.brake.done if self.brake else self.observer.command is None

    def start(self) -> None:
        if self.state.active:
            return
        observer, self._depth = self.observer, math.inf
        if observer.positional and observer.command is not None and not observer.frozen:
            error = observer.demand(observer.position) - observer.following.standing
            if (np.abs(error) > observer.following.response.play)[~self.gate.robot.fingers].any():
                self.leave()  # Someone else has moved the robot.
        self.brake = self.brake or Brake(observer, self._gains)
        self.brake.stiffen()
        self.gate.take_over(self.brake.last.tolist())
        self._proof = Proof(observer, self.gate, self.brake, self._attempts)
        self._attempts += 1
        self._on(Event.START)
        if not self._wary:
            self._on(Event.PROOF)

    def pause(self) -> None:
        self._on(Event.PAUSE)

    def stop(self, reason: str) -> None:
        self._on(Event.FAULT, reason)

    def leave(self) -> None:
        """Leave the robot to someone else, and send nothing more."""
        self.observer.forget()
        self.brake = None

    def take_over(self, command: list[float]) -> None:
        """Hear with which command someone else holds the robot, for the next start."""
        if self.observer.positional:
            self._turns.take_over(command)
        elif self.observer.interface == "effort":
            self.observer.loads.assume(np.array(command))

    def sent(self, command: Command) -> None:
        """Hear of a skill's command, which has passed the gate."""
        if command:
            self.observer.sent(command)
            self.brake = None

    def read(self, observation: Observation, now: float) -> Observation:
        """Return it as the skill is to see it."""
        if self.liveness.clock_jumped(observation.time, now):
            self.stop("the joint states' clock jumped")
        self.observer.applied = self.observer.command
        return self._turns(observation)

    def watch(self, observation: Observation) -> None:
        observer, gate = self.observer, self.gate
        if (
            not self.brake
            and observer.latest
            and 0 <= observation.time - observer.latest.time < self._period
        ):
            return
        fault = observer.observe(observation) or self._trespass(observation)
        if not self._wary:
            return
        running, following = self.state is State.RUNNING, observer.following
        gate.waits = running and observer.interface == "position" and following.late
        gate.unseen, gate.pace = observer.unseen.tolist(), observer.pace
        gate.sag = observer.sag
        if (joint := following.astray) is not None and observer.positional:
            fast = following.speed[joint] > gate.robot.max_velocity[joint] / 2
            unproven = fast and self.state in (State.PROVING, State.WAITING)
            if self._turns.correct(joint, following.fled[joint], unproven):
                self.stop(fault)
                self._hold_anew(joint)
        if fault and (running or observer.frozen):
            self.stop(fault)

    def hold(self, now: float) -> Command:
        """Return the monitor's own command, once a tick in which no skill answers."""
        observer, silence = self.observer, self.liveness.silence(Party.ROBOT, now)
        blind = observer.frozen or self.liveness.is_silent(Party.ROBOT, now)
        seen, command = None if blind else observer.latest, None
        if self._proof and seen:
            command = self._proof(seen)
        elif observer.command is not None and not self._proof:
            self.brake = self.brake or Brake(observer, self._gains)
            command = self.brake(seen, min(silence, 1) + observer.frozen * observer.unchanged)
            self.gate.take_over(self.brake.last.tolist())
        observer.sent(command)
        if self._proof and self._proof.over:
            refusal = self._proof.refusal or UNHEARD * (not self.witnessed)
            self._on(Event.FAULT if refusal else Event.PROOF, refusal)
        return command

    def parting(self) -> Command:
        """Return the command to leave in force when this process ends."""
        if self.observer.command is None:
            return None
        return (self.brake or Brake(self.observer, self._gains)).parting()

    def poll(self, now: float, problems: Sequence[str] = ()) -> bool:
        """Stop on the `problems` found elsewhere. Return whether to `hold` for lack of readings."""
        if not self.liveness.is_current(now):
            return False
        blind = self.liveness.is_silent(Party.ROBOT, now)
        if problems or blind:
            self.stop("; ".join(problems) or "the readings are late")
        return blind

    def _on(self, event: Event, reason: str = "") -> None:
        if state := TRANSITIONS.get((self.state, event)):
            if state is not State.PROVING and (proof := self._proof):
                self._proof, self.brake = None, self.brake if proof.over else None
            self.state, self.reason, self.gate.waits = state, reason, False
            self.on_change()

    def _hold_anew(self, joint: int) -> None:
        """The joint's position now counts from another turn."""
        observer = self.observer
        assert observer.latest
        assert observer.command is not None
        position = list(observer.latest.position)
        position[joint] -= math.copysign(math.tau, observer.following.fled[joint])
        observer.latest = observer.latest._replace(position=position)
        command = observer.command.copy()
        command[joint] = position[joint]
        self.leave()
        observer.sent(command.tolist())
        observer.trust(observer.following.standing)

    def _trespass(self, observation: Observation) -> str:
        if not (workspace := self.gate.workspace):
            return ""
        depth = workspace.depth(observation.position)
        self._depth = min(self._depth, depth)
        return workspace.describe(observation.position) if depth > self._depth + TRESPASS else ""
