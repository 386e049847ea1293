"""Bringing a robot to a stop where it is, from whatever command is in force."""

import numpy as np

from hrl_control.core.contract import SECOND, Observation, Vector
from hrl_control.robots.trajectory import Command, Trajectory
from hrl_control.safety.gate import Gate
from hrl_control.safety.observer import Observer
from hrl_control.safety.swings import Swings

HOLD_IN = 0.1  # s to the one point of a trajectory that holds
PACE = 0.5  # of the speed limits, at which a set-point comes back to its joint
LEARNING_RATE = 1.5  # 1/s, at which the holding effort takes over from the spring
SETTLED = 0.3  # s of stillness
REPEATS = 5  # of a command that does not change, since ros2_control subscribes best-effort
REMINDER, REMINDERS = 10, 20  # ticks between further repeats; and their number, for a trajectory


class Brake:
    """Holds the robot, with its load and its grip.

    A set-point goes to where its joint is, plus the sag that the joint has at rest. It goes there
    slowly, as the readings may be frozen. A velocity becomes 0. Efforts need a servo.
    """

    def __init__(self, observer: Observer, gains: tuple[float, float]) -> None:
        """`gains` are that servo's stiffness and damping."""
        self._observer, self._gains, self._robot = observer, gains, observer.robot
        self._gate, self._sag = Gate(self._robot), observer.following.standing
        self._place: Vector | None = None
        self._guess: Vector | None = None  # of the position and velocity, without readings
        self._ticks = self._unchanged = 0
        self._swings: Swings | None = None
        self.last = observer.command if observer.command is not None else self._first()
        """The latest command or, for a trajectory, its point."""
        self._gate.take_over(self.last.tolist())
        self._load = np.where(self._robot.fingers, self.last, observer.loads.load)

    @property
    def done(self) -> bool:
        """Whether the robot may be left alone."""
        if self._observer.interface == "effort":
            return self._still or self._unchanged >= REPEATS
        return self._unchanged >= REPEATS

    def __call__(self, observation: Observation | None, silence: float = 0.0) -> Command:
        """Return what to send in this tick. Without an observation, `silence` is the last's age."""
        self._ticks += 1
        reminds = not (self._ticks % REMINDER or (observation and self._still))
        if self._observer.interface == "trajectory":
            self._unchanged += 1
            reminds &= self._ticks <= REMINDER * REMINDERS
            if self._ticks == 1 or (reminds and self._observer.following.astray is not None):
                self._hold = self._trajectory(observation, silence)
            elif self._ticks > REPEATS:
                return None
            return self._hold
        before, command = self.last, self.values(observation, silence)
        self._unchanged = (self._unchanged + 1) * np.array_equal(before, command)
        reminds &= self._observer.interface != "position"  # An old set-point could be a step.
        return command.tolist() if self._unchanged <= REPEATS or reminds else None

    def values(self, observation: Observation | None, silence: float = 0.0) -> Vector:
        """Return this tick's command, for any interface but trajectories."""
        if self._observer.interface == "velocity":
            self.last = np.zeros(len(self.last))
        elif self._observer.interface == "effort":
            self.last = self._effort(observation) if observation else self._blindly(silence)
        elif observation:
            self.last = self._setpoint(observation)
        return self.last

    def stiffen(self) -> None:
        """Give a servo that was softened its full gains again."""
        self._swings = None

    def parting(self) -> Command:
        """Return the command to leave in force for good."""
        if self._observer.interface == "trajectory":
            return None if self._ticks else self(None)
        if self._observer.interface != "effort":
            return self.values(None).tolist()
        most = self._robot.max_effort
        return np.clip(self.last if self._still else self._load, -most, most).tolist()

    @property
    def _still(self) -> bool:
        return bool(self._observer.following.still.min() >= SETTLED)

    def _first(self) -> Vector:
        observer, robot = self._observer, self._robot
        if not observer.positional:
            return observer.loads.load * (observer.interface == "effort")
        return np.clip(observer.position + observer.following.standing, robot.lower, robot.upper)

    def _here(self, observation: Observation) -> Vector:
        """Return the set-points under which the joints stay where they are."""
        following, robot = self._observer.following, self._robot
        here = np.clip(observation.position + self._sag, robot.lower, robot.upper)
        there = robot.fingers | (np.abs(here - self.last) <= 2 * following.response.resolution)
        return np.where(there, self.last, here)

    def _setpoint(self, observation: Observation) -> Vector:
        """It comes to meet a joint that is on its way, and does not follow one that goes on."""
        here, stride = self._here(observation), PACE * self._robot.max_velocity
        first = here if self._place is None else self._place
        self._place = np.clip(here, *np.sort([first, self.last], axis=0))
        stride = stride * self._robot.tick / SECOND
        return np.clip(self._place, self.last - stride, self.last + stride)

    def _trajectory(self, observation: Observation | None, silence: float) -> Trajectory:
        """Without an observation, hold where the joints should be by now."""
        course, still = self._observer.course, [0.0] * len(self.last)
        if course and self._ticks == 1:
            self.last = course.setpoints(course.time + course.pace * silence)
        place = self._here(observation) if observation else self.last
        seconds = max(HOLD_IN, np.max(np.abs(place - self.last) / self._robot.max_velocity) / PACE)
        self.last, seen = place, observation or Observation(0, place.tolist(), still)
        return self._gate.trajectory(np.array([seconds]), place[None], seen)

    def _blindly(self, silence: float) -> Vector:
        """Bear the load, and brake the movement that the robot must have by its inertia."""
        robot, loads, seen = self._robot, self._observer.loads, self._observer.latest
        tick, most, inertia = robot.tick / SECOND, robot.max_effort, loads.inertia
        known, seconds = np.isfinite(inertia), silence if self._guess is None else tick
        if seen:
            start = np.array([seen.position, known * seen.velocity])
            at, rate = self._guess = start if self._guess is None else self._guess
            gain = seconds * (self.last - loads.sure_load(at)) / inertia
            at += seconds * (rate + gain / 2)
            rate += gain
            rate *= np.abs(rate) > 1e-4 * robot.levers
            self._load = loads.sure_load(at) - np.where(known, inertia, 0) * rate / HOLD_IN
        stride, self._place = most * tick / robot.settings.ramp_time, None
        wanted = np.where(robot.fingers, self.last, np.clip(self._load, -most, most))
        command = np.clip(wanted, self.last - stride, self.last + stride)
        self._gate.take_over(command.tolist())
        return command

    def _effort(self, observation: Observation) -> Vector:
        robot, following, last = self._robot, self._observer.following, self.last
        seconds, most, self._guess = robot.tick / SECOND, robot.max_effort, None
        position = np.array(observation.position)
        self._place = position if self._place is None else self._place
        self._swings = self._swings or Swings(position, following.response.play)
        self._swings.observe(position, np.array(observation.velocity))
        share = self._swings.bandwidth
        stiffness, velocity = self._gains[0] * share**2, observation.velocity * share
        # Where a joint has come to rest, it stays: a spring would make a blocked one jump.
        spring, resting = stiffness * (self._place - position), following.still >= SETTLED
        self._load = np.clip(self._load + resting * spring, -most, most)
        self._place, spring = np.where(resting, position, self._place), spring * ~resting
        # Clipped first, so that the damping still acts where the motors are too weak to hold.
        wanted = np.clip(self._load + spring, -most, most)
        wanted -= self._gains[1] * velocity * ~resting
        wanted = np.where(robot.fingers, last, wanted)
        # The gate's own braking is a servo too.
        softened = observation._replace(velocity=velocity.tolist())
        command = np.array(self._gate(wanted.tolist(), softened))
        self._load += LEARNING_RATE * share * seconds * (command - self._load) * ~resting
        return command
