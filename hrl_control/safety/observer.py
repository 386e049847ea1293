"""The command in force, and what the robot makes of it."""

from collections import deque

import numpy as np

from hrl_control.core.contract import SECOND, Observation, Vector
from hrl_control.robots.robot import Robot
from hrl_control.robots.trajectory import Command, Trajectory
from hrl_control.safety.course import SHORT, Course
from hrl_control.safety.delay import Delay
from hrl_control.safety.following import Following
from hrl_control.safety.loads import Loads
from hrl_control.safety.response import Response
from hrl_control.safety.settings import SafetySettings
from hrl_control.safety.wrench import Wrench

LONGEST_STEP = 0.05  # s that one observation counts for, so that a gap in them is no stall
CONTACT = 0.14  # s for which an effort must be unexplained
OVERSPEED = 2  # times the speed limit
NOISE_SAMPLES = 30
FROZEN = "the joint states are frozen: they have velocities, and do not change"


class Observer:
    """It keeps time by the stamps of the observations."""

    def __init__(self, robot: Robot, interface: str, settings: SafetySettings) -> None:
        self.robot, self.interface, self._settings = robot, interface, settings
        self.following, self.loads = Following(robot, interface), Loads(robot)
        self._wrench, self._delay = Wrench(robot, settings.max_force), Delay()
        self.latest: Observation | None = None
        self.command: Vector | None = None
        """That in force or, of a trajectory, the set-point that the robot has come to."""
        self.applied: Vector | None = None
        """The one that was in force when the observation came."""
        self.course: Course | None = None
        self._sent, self.pace = 0, 0.5  # Until a trajectory has shown it, a slider may be down.
        self.unseen = np.zeros(len(robot.names))
        """The way that velocity commands may have gone beyond the last reading."""
        self._changes: deque[Vector] = deque(maxlen=NOISE_SAMPLES)
        self.unchanged, self._period, self.frozen = 0.0, 0.0, False
        self._outside = 0.0  # s beyond the limits
        self.seconds = 0.0
        """Since the observation before the latest."""

    @property
    def positional(self) -> bool:
        return self.interface in ("position", "trajectory")

    @property
    def position(self) -> Vector:
        assert self.latest
        return np.array(self.latest.position)

    @property
    def sag(self) -> Vector:
        """What to add to the readings, for set-points that leave the joints where they are."""
        if self.course and self.course.over and self.latest and not self.following.doubted.any():
            return np.clip(self.demand(self.position), -SHORT, SHORT)
        return self.following.standing * self.positional

    def sent(self, command: Command) -> None:
        if isinstance(command, Trajectory):
            seen, following = self.latest, self.following
            first, self._sag = command.states[0, 0], self.sag
            start = np.array([seen.position, seen.velocity] if seen else [first, 0 * first])
            start[0] = np.where(self.robot.fingers, first, start[0] + self._sag)
            resolution = np.where(self.robot.fingers, np.inf, following.response.resolution)
            self.course = Course(command, start, resolution, self.pace)
            self.command, self._sent = self.course.setpoints(0), seen.time if seen else 0
        elif command:
            self.command = np.array(command)

    def forget(self) -> None:
        """Leave the robot to someone else."""
        self.command = self.course = None

    def calibrate(self) -> None:
        """Measure the noise anew, on a robot that is about at rest."""
        usual = Response.of(self.robot, self.interface)
        self.following.response = usual.with_noise(self._changes)

    def trust(self, standing: Vector | None = None) -> None:
        """Take the robot to follow, with this standing demand or else the present one."""
        if self.latest:
            position, following = self.position, self.following
            following.standing = self.demand(position) if standing is None else standing
            following.restart(position, self._posture(position))
        self._delay = Delay()

    def demand(self, position: Vector) -> Vector:
        if self.command is None:
            return self.following.standing
        if self.positional:
            return self.command - position
        return self.command - self.loads.load * (self.interface == "effort")

    def observe(self, observation: Observation) -> str:
        """Return the fault, if there is one."""
        before, self.latest = self.latest or observation, observation
        position, following = np.array(observation.position), self.following
        self.seconds = seconds = min(max(observation.time - before.time, 0) / SECOND, LONGEST_STEP)
        self._check_changes(before, observation, position)
        if self.frozen:
            return FROZEN
        if self.course:
            elapsed = (observation.time - self._sent) / SECOND
            short = self.course.advance(elapsed, position + self._sag)
            self.command = self.course.setpoints(self.course.time)
            if short:
                following.arrive(self.demand(position))
        doubt = self.loads.doubt * (self.interface == "effort")
        following.observe(position, self.demand(position), self._posture(position), seconds, doubt)
        if self.interface == "velocity" and self.command is not None:
            seen = (following.still < LONGEST_STEP) | (self.command == 0)
            self.unseen += seconds * (self.command - seen * self.unseen / following.response.time)
        felt = self._feel(observation, position)
        return felt or self._out_of_bounds(observation, position) or self._not_following(position)

    def _posture(self, position: Vector) -> Vector:
        """A robot that is moved by hand does not sag for that."""
        return self.command if self.positional and self.command is not None else position

    def _check_changes(self, before: Observation, seen: Observation, position: Vector) -> None:
        """A driver may send each reading several times, under fresh stamps."""
        self.unchanged += self.seconds
        if seen.position != before.position:
            self._changes.append(position)
            if self.unchanged < 2 * LONGEST_STEP + 1e-3:
                self._period += 0.2 * (self.unchanged - self._period)
            self.unchanged, self.frozen = 0.0, False
        elif self.unchanged > max(self._settings.stale_after, 3 * self._period):
            self._changes.clear()
            claimed = np.abs(seen.velocity) * self._settings.stale_after
            moving = (claimed > 2 * self.following.response.resolution).any()
            self.frozen = bool(moving) and seen.velocity == before.velocity

    def _feel(self, seen: Observation, position: Vector) -> str:
        robot, loads, commanded = self.robot, self.loads, self.interface == "effort"
        reported = seen.effort if self._settings.reported_efforts and robot.bolted else ()
        effort = self.applied if commanded else np.array(reported)
        if effort is not None and len(effort):
            velocity, blocked = np.array(seen.velocity), self.following.doubted
            loads.observe(position, velocity, effort, self.seconds, blocked)
            joint = int(np.argmax(loads.excess_time * ~robot.fingers))
            if robot.bolted and not robot.fingers[joint] and loads.excess_time[joint] > CONTACT:
                return (
                    f"the robot has hit something: '{robot.names[joint]}' has an effort of "
                    f"{abs(loads.excess[joint]):.3g} beyond its load, and its limit is "
                    f"{robot.max_effort[joint]:g}"
                )
        return self._wrench.observe(seen.wrench, self.seconds) if seen.wrench else ""

    def _out_of_bounds(self, seen: Observation, position: Vector) -> str:
        """The gate's commands keep a robot within its limits, unless it has lost control."""
        robot = self.robot
        beyond = np.maximum(robot.lower - position, position - robot.upper)
        out = beyond > 3 * self.following.response.play + np.abs(self.sag)
        if self.interface == "effort" and robot.bolted:
            out |= np.abs(seen.velocity) > OVERSPEED * robot.max_velocity
        self._outside = (self._outside + self.seconds) * bool(out.any())
        joint = robot.names[out.argmax()]
        return f"'{joint}' is beyond its limits of position or speed" * (
            self._outside > LONGEST_STEP
        )

    def _not_following(self, position: Vector) -> str:
        names, following = self.robot.names, self.following
        if self.command is None:
            return ""
        if (joint := following.stalled) is not None:
            return (
                f"'{names[joint]}' does not follow its commands: it is blocked, in a protective "
                "stop or too far behind, its controller is inactive, or its readings are frozen"
            )
        if (joint := following.astray) is not None:
            return (
                f"'{names[joint]}' moves against its commands: it is pushed, another program "
                "commands it, or its servo has run away"
            )
        if self.course:
            self.pace = self.course.pace if self.course.time > 0.5 else self.pace
            return ""
        resolution = following.response.resolution
        delay = self._delay.observe(position, self.command, self.seconds, resolution)
        return f"the robot answers its commands {delay:.2f} s late" if delay else ""
