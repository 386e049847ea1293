"""A robot and its scene in MuJoCo."""

import copy
from contextlib import closing

import mujoco
import numpy as np

from hrl_control.core.contract import Interface, Vector
from hrl_control.core.errors import UserError
from hrl_control.simulation.bullet.contacts import FLOOR
from hrl_control.simulation.bullet.simulator import Bullet
from hrl_control.simulation.mujoco.mjcf import OBJECT, Mjcf, link_body
from hrl_control.simulation.simulator import Numbers, Pose, Setup, Simulator

mujoco.set_mju_user_warning(lambda _: None)  # It would write a file in the user's folder.


class Mujoco(Simulator):
    """Without `robot.servo`, an effort is a gain times the error in velocity, up to its limit.

    The gain is the joint's inertia over the step, the most that cannot chatter at that limit.
    """

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        robot, urdf = setup.robot, setup.robot.urdf
        if setup.gui:
            raise UserError("only PyBullet has a window; set simulator.engine to pybullet")
        with closing(Bullet(setup._replace(visuals=False))) as judge:  # as in `hrl check`
            text = str(Mjcf(setup, judge.ignored))
        try:
            self.model = model = mujoco.MjModel.from_xml_string(text)
        except ValueError as error:
            raise UserError(f"MuJoCo cannot simulate {urdf.path}: {error}") from None
        self.data = data = mujoco.MjData(model)
        self._count, self.link_count = len(robot.names), len(urdf.links)
        self._links = [model.body(link_body(name)).id for name in urdf.links]
        self._inertials = model.body_mass[self._links], model.body_inertia[self._links]
        self._tracked = model.body(OBJECT if setup.layout.object else link_body(urdf.root))
        for name in urdf.movable:
            data.joint(name).qpos = robot.start_of(name)
        if setup.settings.floor:
            model.geom(FLOOR).friction[0] = setup.settings.friction
        self._controls, self._sensors = data.ctrl[: self._count], data.sensordata
        self._dofs = [model.joint(name).dofadr[0] for name in (*robot.names, *robot.held)]
        self._gains = 1 / model.dof_invweight0[self._dofs] / setup.step
        data.ctrl = [robot.start_of(name) for name in (*robot.names, *robot.held)]
        self._tune(slice(self._count, None), "position")
        self._tune(slice(self._count), "position")
        self._pushed = False
        self._refresh()

    def drive(self, interface: Interface, values: Numbers) -> None:
        if self._tuned != (interface, self.setup.settings.servo_bandwidth):
            self._tune(slice(self._count), interface)
        self._controls[:] = values

    def advance(self, steps: int, torques: Numbers | None = None) -> None:
        """A step's first half is taken beforehand, so that the sensors show the present."""
        model, data = self.model, self.data
        if torques or self._pushed:
            data.qfrc_applied[self._dofs[: self._count]], self._pushed = torques or 0, bool(torques)
        if steps:
            time = data.time
            mujoco.mj_step2(model, data)
            mujoco.mj_step(model, data, steps - 1)
            self._refresh()
            if data.time < time + (steps - 0.5) * self.setup.step:  # MuJoCo has reset itself.
                raise UserError("the simulation has blown up; shorten simulator.time_step")

    def joints(self) -> tuple[Numbers, Numbers, Numbers]:
        read, count = self._read, self._count
        return read[:count], read[count : 2 * count], read[2 * count : 3 * count]

    def imu_motion(self) -> tuple[Numbers, Numbers, Numbers]:
        w, x, y, z, *rates = self._read[-10:]
        return (x, y, z, w), rates[:3], rates[3:]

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
        if self.setup.settings.floor:
            model.geom(FLOOR).friction[0] = friction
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

    def _tune(self, servos: slice, interface: Interface) -> None:
        bandwidth, gains = self.setup.settings.servo_bandwidth, self._gains[servos]
        damping = gains * (interface != "effort")
        stiffness = gains * bandwidth * (interface == "position")
        if interface == "position" and not servos.start and self.setup.robot.servo is not None:
            stiffness, damping = self.setup.robot.servo
        self.model.actuator_gainprm[servos, 0] = stiffness if interface == "position" else damping
        self.model.actuator_biasprm[servos, 1:3] = -np.c_[stiffness, damping]
        self._tuned = interface, bandwidth
