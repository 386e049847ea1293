"""A simulated robot in any engine, seen only through its sensors."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import repeat
from typing import Self

import numpy as np

from hrl_control.core.contract import SECOND, Interface, Observation
from hrl_control.core.seeding import Stream, generator
from hrl_control.robots.masses import longest_step
from hrl_control.robots.robot import Robot
from hrl_control.robots.trajectory import Setpoints, Trajectory
from hrl_control.scenes.layout import Layout
from hrl_control.scenes.settings import SceneSettings
from hrl_control.simulation.sensors import Imu, tracked_pose, with_noise
from hrl_control.simulation.settings import SimulatorSettings
from hrl_control.simulation.simulator import Setup, simulator_of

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
        self.robot, self.time = robot, time
        self._seed, self._trial = seed, trials_done
        current = robot.settings.physics_version > 1
        damped = longest_step(robot.urdf, robot.servo_damping(settings.time_step))
        engine = simulator_of(settings)
        longest = min(engine.longest_step(settings), damped if current else math.inf)
        self._substeps = math.ceil(robot.tick / SECOND / longest - 1e-9)
        self._levers = robot.levers.tolist() if current else [1.0] * len(robot.names)
        self._step = robot.tick / SECOND / self._substeps
        self._speeds, self._efforts = robot.max_velocity.tolist(), robot.max_effort.tolist()
        self._torques: Sequence[float] | None = None
        self._in_transit: deque[tuple[int, Interface, Sequence[float]]] = deque()
        self._steps = 0
        self._exerted: list[Sequence[float]] = []  # in each physics step of this tick
        self._reset_due = False

        self._following: tuple[int, Setpoints] | None = None
        self._layout = layout = Layout(scene or SceneSettings(), robot.scene_height)
        setup = Setup(robot, layout, settings, self._step, gui, visuals)
        self.simulator = simulator = engine(setup)
        if layout.plan:
            self._place_robot(0, 0)
        self._imu = Imu(simulator) if robot.settings.imu_link else None
        self._drive("position", robot.start.tolist())
        simulator.advance(round(settings.settle_time / self._step))
        simulator.save()
        self._restart()
        self.observation = self._sense()

    @property
    def settings(self) -> SimulatorSettings:
        return self.simulator.setup.settings

    @settings.setter
    def settings(self, settings: SimulatorSettings) -> None:
        self.simulator.setup = self.simulator.setup._replace(settings=settings)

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
        self.simulator.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _send(self, interface: Interface, values: Sequence[float]) -> None:
        self._in_transit.append((self._steps + self._delay, interface, values))

    def _restart(self) -> None:
        """Restore the start state, and draw this trial's masses, friction and delay."""
        settings, simulator, layout = self.settings, self.simulator, self._layout
        self._random = random = generator(self._seed, Stream.WORLD, self._trial)
        self._disturbed = self._trial > settings.calm_trials or not settings.calm_trials
        draws = random.uniform(-1, 1, simulator.link_count + 1)
        scales = 1 + self._disturbed * settings.variation * draws
        simulator.restore(settings.mass_scale * scales[:-1], scales[-1])
        delay = settings.delay + self._disturbed * random.uniform(0, settings.max_delay)
        self._delay = round(delay / self._step)
        if layout.plan:
            cell = int(random.integers(len(layout.plan.cells)))
            self._place_robot(cell, random.uniform(-math.pi, math.pi))
        if layout.object:
            simulator.place_tracked((layout.object_centre(random), (0, 0, 0, 1)))
        self._following = None
        self._in_transit.clear()
        self._drive("position", self.robot.start.tolist())
        if self._imu:
            self._imu.restart()

    def _place_robot(self, cell: int, heading: float) -> None:
        plan, (_, _, height) = self._layout.plan, self.simulator.tracked_pose()[0]
        assert plan
        turn = 0, 0, math.sin(heading / 2), math.cos(heading / 2)
        self.simulator.place_tracked(((*plan.centre(plan.cells[cell]), height), turn))

    def _advance(self) -> None:
        """The engine takes as many steps at a time as it can."""
        in_transit, rubs, simulator = self._in_transit, self.settings.joint_friction, self.simulator
        step, end = self._steps, self._steps + self._substeps
        while step < end:
            while in_transit and in_transit[0][0] <= step:
                self._drive(*in_transit.popleft()[1:])
            until = min(in_transit[0][0], end) if in_transit else end
            count = 1 if rubs or self.measures_effort else until - step
            simulator.advance(count, self._with_friction() if rubs else self._torques)
            if self.measures_effort:
                self._exerted.append(simulator.joints()[2])
            step += count
        self._steps = end

    def _with_friction(self) -> Sequence[float]:
        friction, rates = self.settings.joint_friction, self.simulator.joints()[1]
        return [
            torque - friction * math.tanh(rate / SLIP)
            for torque, rate in zip(self._torques or repeat(0.0), rates, strict=False)
        ]

    def _drive(self, interface: Interface, values: Sequence[float]) -> None:
        self._torques = _within(values, self._efforts) if interface == "effort" else None
        targets = _within(values, self._speeds) if interface == "velocity" else values
        self.simulator.drive(interface, targets)

    def _sense(self) -> Observation:
        position, velocity, effort = self.simulator.joints()
        if self._exerted:
            effort = tuple(sum(each) / len(each) for each in zip(*self._exerted, strict=True))
            self._exerted = []
        self.effort: Sequence[float] = effort if self._torques is None else self._torques
        imu = self._imu.read() if self._imu else None
        exact = Observation(self.time, position, velocity, imu, tracked_pose(self.simulator))
        if self.robot.settings.wrench_link:  # A sensor reports what acts on it from the far side.
            exact = exact._replace(wrench=[-each for each in self.simulator.support()])
        angle, rate = self.settings.position_noise, self.settings.velocity_noise
        return (
            with_noise(exact, angle, rate, self._levers, self._random)
            if self._disturbed and (angle or rate)
            else exact
        )


def _within(values: Sequence[float], limits: Sequence[float]) -> list[float]:
    return [min(max(value, -most), most) for value, most in zip(values, limits, strict=True)]
