"""A robot on a floor in PyBullet, seen only through its sensors."""

import math
from collections import deque
from collections.abc import Sequence
from contextlib import nullcontext
from itertools import repeat
from typing import Self

import numpy as np

from hrl_control.core.contract import GRAVITY, SECOND, Interface, Observation
from hrl_control.core.seeding import Stream, generator
from hrl_control.robots.masses import longest_step
from hrl_control.robots.robot import Robot
from hrl_control.robots.trajectory import Setpoints, Trajectory
from hrl_control.scenes.settings import SceneSettings
from hrl_control.simulation.bullet.body import Body
from hrl_control.simulation.bullet.contacts import FLOOR, Contacts
from hrl_control.simulation.bullet.library import pybullet, silenced
from hrl_control.simulation.bullet.scenery import Scenery
from hrl_control.simulation.display import require_display
from hrl_control.simulation.sensors import Imu, with_noise
from hrl_control.simulation.settings import SimulatorSettings

SLIP = 0.1  # rad/s or m/s, over which dry friction builds up


class World:
    """Advances one control tick at a time. Its clock never runs backwards."""

    measures_effort = False
    """Whether `effort` is the tick's mean, at some cost. A servo brakes in a tick's last step."""

    def __init__(
        self,
        robot: Robot,
        settings: SimulatorSettings,
        scene: SceneSettings | None = None,
        *,
        seed: int = 0,
        trials_done: int = 0,
        time: int = 0,
        gui: bool = False,
        visuals: bool = False,
    ) -> None:
        self.robot, self.settings, self.time = robot, settings, time
        self._seed, self._trial = seed, trials_done
        current = robot.settings.physics_version > 1
        longest = min(settings.time_step, longest_step(robot.urdf) if current else math.inf)
        self._substeps = math.ceil(robot.tick / SECOND / longest - 1e-9)
        self._levers = robot.levers.tolist() if current else [1.0] * len(robot.names)
        self._step = robot.tick / SECOND / self._substeps
        self._speeds, self._efforts = robot.max_velocity.tolist(), robot.max_effort.tolist()
        self._torques: Sequence[float] | None = None
        self._in_transit: deque[tuple[int, Interface, Sequence[float]]] = deque()
        self._steps = 0
        self._exerted: list[Sequence[float]] = []  # in each physics step of this tick
        self._reset_due = False

        if gui:
            require_display()
        with nullcontext() if gui else silenced():  # Only PyBullet can tell that OpenGL failed.
            self.client = pybullet.connect(pybullet.GUI if gui else pybullet.DIRECT)
        client = {"physicsClientId": self.client}
        pybullet.setGravity(0, 0, -GRAVITY, **client)
        pybullet.setPhysicsEngineParameter(
            fixedTimeStep=self._step,
            numSolverIterations=settings.solver_iterations,
            deterministicOverlappingPairs=1,
            enableFileCaching=0,
            **client,
        )
        plane = (
            pybullet.createCollisionShape(pybullet.GEOM_PLANE, **client) if settings.floor else -1
        )
        self.floor = pybullet.createMultiBody(0, plane, **client)
        pybullet.changeDynamics(self.floor, -1, lateralFriction=settings.friction, **client)
        self._model = Body(
            self.client, robot, self._step, collides=settings.self_collision, visuals=visuals or gui
        )
        self.body, self.links = self._model.number, self._model.links
        self._joints = [self.links[robot.joint(name).child] for name in robot.names]
        self.scenery = Scenery(self.client, scene or SceneSettings(), self.body, robot.scene_height)
        if current or settings.self_collision:
            around = self.scenery.boxes | ({FLOOR: self.floor} if settings.floor else {})
            Contacts(self._model, around).switch_off_the_rest(settings.self_collision)
        self._following: tuple[int, Setpoints] | None = None
        link = robot.settings.imu_link
        self._imu = Imu(self.client, self.body, self.links[link], robot.tick) if link else None
        self._drive("position", robot.start.tolist())
        for _ in range(round(settings.settle_time / self._step)):
            pybullet.stepSimulation(self.client)
        self._start_state = pybullet.saveState(self.client)
        self._restart()
        self.observation = self._sense()

    def command(self, interface: Interface, values: Sequence[float]) -> None:
        """Set the command, which stays in force until the next."""
        self._following = None
        self._send(interface, values)

    def follow(self, trajectory: Trajectory, start: int | None = None) -> None:
        """Replace the command by a trajectory, whose times count from `start` or from now."""
        start = self.time if start is None else start
        state = np.array([self.observation.position, self.observation.velocity])
        whole = trajectory.starting_from(state, (self.time - start) / SECOND)
        self._following = start, Setpoints(whole)

    def reset(self, trial: int | None = None) -> None:
        """Make the next tick put the robot back in its start state, whatever is commanded.

        The trial's number, by default the next, decides its disturbances.
        """
        self._reset_due, self._trial = True, self._trial if trial is None else trial - 1

    def step(self) -> Observation:
        self.time += self.robot.tick
        if self._reset_due:
            self._reset_due = False
            self._trial += 1
            self._restart()
        else:
            if self._following:
                start, setpoints = self._following
                self._send("position", setpoints((self.time - start) / SECOND).tolist())
            self._advance()
        self.observation = self._sense()
        return self.observation

    def close(self) -> None:
        if self.client >= 0:  # PyBullet gives the number to the next world.
            pybullet.disconnect(self.client)
        self.client = -1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _send(self, interface: Interface, values: Sequence[float]) -> None:
        self._in_transit.append((self._steps + self._delay, interface, values))

    def _restart(self) -> None:
        """Restore the start state, and draw this trial's masses, friction and delay."""
        settings, client = self.settings, {"physicsClientId": self.client}
        self._random = random = generator(self._seed, Stream.WORLD, self._trial)
        self._disturbed = self._trial > settings.calm_trials or not settings.calm_trials
        pybullet.restoreState(self._start_state, **client)
        scales = 1 + self._disturbed * settings.variation * random.uniform(
            -1, 1, len(self.links) + 1
        )
        self._model.scale_masses(settings.mass_scale * scales[:-1])
        friction = settings.friction * scales[-1]
        pybullet.changeDynamics(self.floor, -1, lateralFriction=friction, **client)
        delay = settings.delay + self._disturbed * random.uniform(0, settings.max_delay)
        self._delay = round(delay / self._step)
        self.scenery.restart(random)
        self._following = None
        self._in_transit.clear()
        self._drive("position", self.robot.start.tolist())
        if self._imu:
            self._imu.restart()

    def _advance(self) -> None:
        in_transit, rubs, model = self._in_transit, self.settings.joint_friction, self._model
        for step in range(self._steps, self._steps + self._substeps):
            while in_transit and in_transit[0][0] <= step:
                self._drive(*in_transit.popleft()[1:])
            if torques := self._with_friction() if rubs else self._torques:
                self._motors(pybullet.TORQUE_CONTROL, forces=torques)  # They last for one step.
            if model.mimics:
                model.drive_mimics()
            pybullet.stepSimulation(self.client)
            if self.measures_effort:
                states = pybullet.getJointStates(self.body, self._joints, self.client)
                self._exerted.append([state[3] for state in states])
        self._steps += self._substeps

    def _with_friction(self) -> Sequence[float]:
        states = pybullet.getJointStates(self.body, self._joints, self.client)
        return [
            torque - self.settings.joint_friction * math.tanh(state[1] / SLIP)
            for torque, state in zip(self._torques or repeat(0.0), states, strict=False)
        ]

    def _drive(self, interface: Interface, values: Sequence[float]) -> None:
        efforts = self._efforts
        if interface == "position":
            gains = [self.settings.servo_bandwidth * self._step] * len(efforts)
            self._motors(
                pybullet.POSITION_CONTROL,
                targetPositions=values,
                positionGains=gains,
                forces=efforts,
            )
        elif interface == "velocity":
            speeds = _within(values, self._speeds)
            self._motors(pybullet.VELOCITY_CONTROL, targetVelocities=speeds, forces=efforts)
        elif self._torques is None:
            self._motors(pybullet.VELOCITY_CONTROL, forces=[0.0] * len(efforts))
        self._torques = _within(values, efforts) if interface == "effort" else None

    def _motors(self, mode: int, **values: Sequence[float]) -> None:
        pybullet.setJointMotorControlArray(
            self.body, self._joints, mode, physicsClientId=self.client, **values
        )

    def _sense(self) -> Observation:
        states = pybullet.getJointStates(self.body, self._joints, self.client)
        position, velocity, _, effort = zip(*states, strict=True)
        if self._exerted:
            effort = tuple(sum(each) / len(each) for each in zip(*self._exerted, strict=True))
            self._exerted = []
        self.effort: Sequence[float] = effort if self._torques is None else self._torques
        imu = self._imu.read() if self._imu else None
        exact = Observation(self.time, position, velocity, imu, self.scenery.object_pose())
        angle, rate = self.settings.position_noise, self.settings.velocity_noise
        return (
            with_noise(exact, angle, rate, self._levers, self._random)
            if self._disturbed and (angle or rate)
            else exact
        )


def _within(values: Sequence[float], limits: Sequence[float]) -> list[float]:
    return [min(max(value, -most), most) for value, most in zip(values, limits, strict=True)]
