"""A robot and its scene in MuJoCo."""

import copy

import mujoco
import numpy as np

from hrl_control.core.contract import SECOND, Interface, Vector
from hrl_control.core.errors import UserError
from hrl_control.simulation.mujoco.robots import from_urdf, from_vendor, read_spec
from hrl_control.simulation.mujoco.scenery import OBJECT, add_scene, add_sensors
from hrl_control.simulation.mujoco.servos import Servos
from hrl_control.simulation.settings import SimulatorSettings
from hrl_control.simulation.simulator import Numbers, Pose, Setup, Simulator

SERVO_PERIOD = 0.01  # s, for which a rigid servo keeps its speed at most

mujoco.set_mju_user_warning(lambda _: None)  # It would write a file in the user's folder.


class Mujoco(Simulator):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        robot, urdf = setup.robot, setup.robot.urdf
        if setup.gui:
            raise UserError("only PyBullet has a window; set simulator.engine to pybullet")
        try:
            blueprint = from_vendor(setup) if setup.settings.model else from_urdf(setup)
            add_scene(blueprint.spec, setup)
            self._servos = Servos(blueprint, setup)
            add_sensors(blueprint, robot)
            self.model = model = blueprint.spec.compile()
        except UserError:
            raise
        except ValueError as error:
            source = setup.settings.model or urdf.path
            raise UserError(f"MuJoCo cannot simulate {source}: {error}") from None
        self.data = data = mujoco.MjData(model)
        root = model.body_rootid[model.joint(robot.names[0]).bodyid[0]]
        self._links = np.flatnonzero(model.body_rootid == root)
        self._count, self.link_count = len(robot.names), len(self._links)
        self._inertials = model.body_mass[self._links], model.body_inertia[self._links]
        self._friction = model.geom_friction[:, 0].copy()
        self._tracked = model.body(OBJECT if setup.layout.object else root)
        for name in filter(blueprint.spec.joint, urdf.movable):
            data.joint(name).qpos = robot.start_of(name)

        self._servos.attach(model, data)
        self._sensors = data.sensordata
        self._period = max(round(min(SERVO_PERIOD, robot.tick / SECOND) / setup.step), 1)
        self._coasting = 0  # steps until the servos' speeds are set again
        self._pushed = False
        self._refresh()

    @classmethod
    def longest_step(cls, settings: SimulatorSettings) -> float:
        own = read_spec(settings.model).option.timestep if settings.model else np.inf
        return min(settings.time_step, own)

    def drive(self, interface: Interface, values: Numbers) -> None:
        self._servos.aim(values)
        self._coasting = 0
        if interface != self._servos.interface:
            self._servos.switch(interface)
            self._refresh()

    def advance(self, steps: int, torques: Numbers | None = None) -> None:
        """A step's first half is taken beforehand, so that the sensors show the present."""
        model, data, (_, _, settings, step, *_) = self.model, self.data, self.setup
        if torques or self._pushed:
            data.qfrc_applied[self._servos.dofs], self._pushed = torques or 0, bool(torques)
        end, most = data.time + (steps - 0.5) * step, self._period
        while steps:
            if not self._coasting:
                self._servos.run(settings.servo_bandwidth, most * step)
                mujoco.mj_fwdVelocity(model, data)
                self._coasting = most
            count = min(steps, self._coasting)
            steps, self._coasting = steps - count, self._coasting - count
            mujoco.mj_step2(model, data)
            mujoco.mj_step(model, data, count - 1)
            self._refresh()
        if data.time < end:  # MuJoCo has reset itself.
            raise UserError("the simulation has blown up; shorten simulator.time_step")

    def joints(self) -> tuple[Numbers, Numbers, Numbers]:
        read, count = self._read, self._count
        return read[:count], read[count : 2 * count], self._servos.efforts()

    def imu_motion(self) -> tuple[Numbers, Numbers, Numbers]:
        w, x, y, z, *rates = self._read[-10:]
        return (x, y, z, w), rates[:3], rates[3:]

    def support(self) -> Numbers:
        return self._read[2 * self._count :][:6]

    def tracked_pose(self) -> Pose:
        x, y, z, w, i, j, k = self._free_pose.tolist()
        return (x, y, z), (i, j, k, w)

    def place_tracked(self, pose: Pose) -> None:
        self._free_pose[:] = *pose[0], *np.roll(pose[1], 1)
        self.data.qvel[self._tracked.dofadr[0] :][:6] = 0
        self._refresh()

    def save(self) -> None:
        self._saved = copy.copy(self.data)

    def restore(self, masses: Vector, friction: float) -> None:
        model, (mass, inertia) = self.model, self._inertials
        model.body_mass[self._links] = mass * masses
        model.body_inertia[self._links] = inertia * masses[:, None]
        model.geom_friction[:, 0] = self._friction * friction
        mujoco.mj_setConst(model, self.data)
        mujoco.mj_copyData(self.data, model, self._saved)
        self._pushed = False
        self._refresh()

    def close(self) -> None:
        pass

    @property
    def _free_pose(self) -> Vector:
        return self.data.qpos[self.model.jnt_qposadr[self._tracked.jntadr[0]] :][:7]

    def _refresh(self) -> None:
        mujoco.mj_step1(self.model, self.data)
        self._read: list[float] = self._sensors.tolist()
