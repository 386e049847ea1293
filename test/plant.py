"""A robot in PyBullet, behind a controller and a driver that misbehave on request."""

import math
from collections import deque

import numpy as np
from support import world_of

from hrl_control.core.contract import SECOND
from hrl_control.robots.gravity import Gravity
from hrl_control.robots.trajectory import Setpoints, Trajectory
from hrl_control.simulation.bullet.library import pybullet
from hrl_control.tasks.topics import interface_of

SOFTNESS, SWING, DAMPING = 0.25, 12, 0.5  # rad of sag at the effort limit; rad/s; of critical
YIELDING = 0.3  # rad/s at which an obstacle resists with most of its force


class Plant:
    """A `soft` one sags and swings, and a `slow` one has its speed slider at 50 %."""

    def __init__(self, task, kind="stiff"):
        self.robot, self.kind, self.interface = task.robot, kind, interface_of(task.config)
        self.world, self._gravity = world_of(task), Gravity(task.robot)
        self.world.measures_effort = True
        self._joints = [
            self.world.simulator.links[self.robot.joint(n).child] for n in self.robot.names
        ]
        self._tick, self._queue = self.robot.tick / SECOND, deque()
        self._random, self._reported = np.random.default_rng(0), self.world.observation
        self.noise, self.repeats, self.wrench, self.wraps = 0.0, 1, None, None
        self._servo = np.array([self.position, 0 * self.position])
        self.in_force, self.compensated = None, False
        self.mend()

    def mend(self):
        self.delay, self.frozen, self.active = 0.0, False, True
        self.blocked = {}  # the position of each joint that cannot move
        self.push = 0.0  # the share of the effort limit that an obstacle adds to the first joint
        self.rival = None  # the velocities at which another program moves the joints

    @property
    def position(self):
        return np.array(self.world.observation.position)

    @property
    def velocity(self):
        return np.array(self.world.observation.velocity)

    @property
    def speed(self):
        """As a share of the limit, for the fastest joint."""
        return np.max(np.abs(self.velocity) / self.robot.max_velocity)

    @property
    def _turns(self):
        """What its servo does not know of the position."""
        known = _wrapped(self.position) if self.wraps == "servo" else self.position
        return self.robot.circular * (self.position - known)

    def block(self, joints=None):
        self.blocked = {j: at for j, at in enumerate(self.position) if not joints or j in joints}

    def deactivate(self):
        """The robot's brakes hold it, and its controller forgets its command."""
        self.active, self.in_force, self._servo[0] = False, None, self.position
        self.block()

    def command(self, command):
        if command:
            self._queue.append((self.world.time + self.delay * SECOND, command))

    def step(self):
        """Return what the driver reports."""
        while self._queue and self._queue[0][0] <= self.world.time:
            self._take(self._queue.popleft()[1])
        self._drive()
        true = self.world.step()
        if self.blocked:
            position, velocity = list(true.position), list(true.velocity)
            for joint, at in self.blocked.items():
                pybullet.resetJointState(
                    self.world.simulator.body,
                    self._joints[joint],
                    at,
                    0,
                    self.world.simulator.client,
                )
                position[joint], velocity[joint] = at, 0.0
            true = true._replace(position=tuple(position), velocity=tuple(velocity))
            self.world.observation = true
        if not self.frozen and true.time // self.robot.tick % self.repeats == 0:
            self._reported = self._report(true)
        return self._reported._replace(time=true.time)

    def _take(self, command):
        if self.active and isinstance(command, Trajectory):
            state = np.array([self.position - self._turns, self.velocity])
            self.in_force, self._along = Setpoints(command.starting_from(state)), 0.0
        elif self.active:
            self.in_force = np.array(command)

    def _drive(self):
        wanted, slow, robot = self.in_force, self.kind == "slow", self.robot
        if self.rival is not None:
            self.in_force, self._servo[0] = None, self.position
            self.world.command("velocity", self.rival)
        elif wanted is None:
            self.world.command("position", self._servo[0].tolist())
        elif self.interface == "effort":
            self._servo[0] = self.position
            weight = self._gravity(self.position) * self.world.settings.mass_scale
            effort = wanted * (0.7 if slow else 1) + self.compensated * weight
            effort[0] -= self.push * robot.max_effort[0] * math.tanh(self.velocity[0] / YIELDING)
            self.world.command("effort", effort.tolist())
        elif self.interface == "velocity":
            share = self._tick * SWING if self.kind == "soft" else 1
            self._servo = self._servo + [[0], [share]] * (wanted / (1 + slow) - self._servo[1])
            self._servo[0] = self.position
            self.world.command("velocity", self._servo[1].tolist())
        else:
            if self.interface == "trajectory":
                self._along += self._tick / (1 + slow)
                wanted = wanted(self._along)
            self._follow(
                wanted + self._turns, robot.max_velocity * self._tick / (2 if slow else 0.5)
            )

    def _follow(self, wanted, stride):
        at, rate = self._servo
        if self.kind == "soft":
            sag = SOFTNESS * self._gravity(self.position) / self.robot.max_effort
            pull = SWING**2 * (wanted - sag * self.robot.levers - at) - 2 * DAMPING * SWING * rate
            rate += self._tick * pull
            at += self._tick * rate
        else:
            at += np.clip(wanted - at, -stride, stride)
        for joint, place in self.blocked.items():
            at[joint], rate[joint] = place, 0
        self.world.command("position", at.tolist())

    def _report(self, true):
        count, limit = len(true.position), self.robot.max_effort
        position = true.position + self.noise * self.robot.levers * self._random.normal(size=count)
        if self.wraps:
            position = np.where(self.robot.circular, _wrapped(position), position)
        effort = self.world.effort + self.push * limit * np.eye(count)[0]
        return true._replace(
            position=tuple(position.tolist()), effort=tuple(effort.tolist()), wrench=self.wrench
        )


def is_sound(robot, command, before, position):
    """It is within the limits, and no step from the one before or from the true position."""
    rate, interface = robot.settings.rate / 1.001, robot.settings.command_interface
    if isinstance(command, Trajectory):
        places, velocities = command.states
        way = np.abs(places[0] - position) / robot.max_velocity
        smooth = (np.abs(velocities) <= robot.max_velocity * 1.001) & (
            way <= command.times[0] + 0.5
        )
    elif interface == "position":
        places, step = command, np.abs(np.subtract(command, before or command))
        smooth = (np.abs(command - position) <= 0.05 * robot.levers) | (
            step * rate <= robot.max_velocity
        )
    else:  # Only the way to a velocity of 0 may be sudden.
        most, step = (
            getattr(robot, f"max_{interface}"),
            np.abs(np.subtract(command, before or command)),
        )
        gradual = (step * rate <= most / robot.settings.ramp_time).all()
        return (np.abs(command) <= most).all() and (
            gradual or (interface == "velocity" and not any(command))
        )
    return smooth.all() and ((robot.lower <= places) & (places <= robot.upper)).all()


def _wrapped(angles):
    return (angles + math.pi) % math.tau - math.pi
