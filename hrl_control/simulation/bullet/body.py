"""A robot's body in PyBullet."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from hrl_control.core.contract import Vector
from hrl_control.core.errors import UserError
from hrl_control.robots.robot import Robot
from hrl_control.simulation.bullet.engine_file import write_engine_file
from hrl_control.simulation.bullet.library import pybullet, silenced

LOCK = 1e6  # N m or N, with which a joint of equal limits is held


class Body:
    """It starts in the robot's start posture, with only the undriven joints' motors on."""

    def __init__(
        self, client: int, robot: Robot, step: float, *, collides: bool, visuals: bool = False
    ) -> None:
        """If it `collides`, its links meet one another."""
        self.client, self.robot, self._step = client, robot, step
        self.number = number = self._load(collides, visuals)
        # PyBullet gives a link the number of the joint that carries it.
        count = pybullet.getNumJoints(number, client)
        infos = [pybullet.getJointInfo(number, index, client) for index in range(count)]
        self.links = {robot.urdf.root: -1} | {info[12].decode(): info[0] for info in infos}
        self._inertials = {}
        for name, index in self.links.items():
            mass, _, inertia, *_ = pybullet.getDynamicsInfo(number, index, client)
            self._inertials[index] = mass, np.array(inertia)
            link = robot.urdf.links.get(name)
            if link and link.xml.find("contact/lateral_friction") is None:
                self._change(index, lateralFriction=1)
        self._change(-1, linearDamping=0, angularDamping=0)
        for index, _, kind, *_ in infos:
            self._release(index, kind)

        self.mimics: list[tuple[int, int, float, float, float]] = []
        self._movable = [self.links[joint.child] for joint in robot.urdf.movable.values()]
        self.place(self.start)
        for name, joint in robot.urdf.movable.items():
            index, start = self.links[joint.child], robot.start_of(name)
            leader, factor, offset = joint.mimic or (name, 1, 0)
            effort = joint.effort or robot.joint(leader).effort
            speed = joint.velocity or robot.joint(leader).velocity
            if joint.mimic:
                self.mimics.append(
                    (index, self.links[robot.joint(leader).child], factor, offset, effort or LOCK)
                )
            # The speed limit outlives later commands.
            held = LOCK if joint.locked else effort * (bool(joint.mimic) or name in robot.held)
            self._motor(index, targetPosition=start, force=held, maxVelocity=speed or 1e3)
            if joint.friction and robot.settings.physics_version > 1:
                self._add_friction(index, joint.friction)

    @property
    def start(self) -> list[float]:
        """The position of each of the URDF's movable joints."""
        return list(map(self.robot.start_of, self.robot.urdf.movable))

    def place(self, posture: Sequence[float]) -> None:
        """Put each of the URDF's movable joints at a position, at rest."""
        pybullet.resetJointStatesMultiDof(
            self.number, self._movable, [[each] for each in posture], physicsClientId=self.client
        )

    def scale_masses(self, scales: Vector) -> None:
        for (index, (mass, inertia)), scale in zip(self._inertials.items(), scales, strict=True):
            if mass:
                self._change(index, mass=mass * scale, localInertiaDiagonal=inertia * scale)

    def drive_mimics(self) -> None:
        """PyBullet ignores <mimic>, so a motor keeps each such joint with its leader."""
        for index, leader, factor, offset, effort in self.mimics:
            at, rate, *_ = pybullet.getJointState(self.number, leader, self.client)
            target = {"targetPosition": factor * at + offset, "targetVelocity": factor * rate}
            self._motor(index, **target, force=effort)

    def _motor(self, index: int, **values: float) -> None:
        mode = pybullet.POSITION_CONTROL
        pybullet.setJointMotorControl2(
            self.number, index, mode, **values, physicsClientId=self.client
        )

    def _change(self, index: int, **values: object) -> None:
        pybullet.changeDynamics(self.number, index, **values, physicsClientId=self.client)

    def _release(self, index: int, kind: int) -> None:
        """Turn off the motor that PyBullet gives every joint."""
        if kind == pybullet.JOINT_SPHERICAL:
            still = {"targetPosition": [0, 0, 0, 1], "force": [0, 0, 0]}
            pybullet.setJointMotorControlMultiDof(
                self.number, index, pybullet.POSITION_CONTROL, **still, physicsClientId=self.client
            )
        elif kind != pybullet.JOINT_FIXED:
            self._motor(index, force=0)

    def _add_friction(self, index: int, friction: float) -> None:
        """PyBullet ignores it. A gear of next to no ratio holds a joint still, up to a force."""
        zero, client = (0, 0, 0), {"physicsClientId": self.client}
        ends = self.number, index, self.number, index
        gear = pybullet.createConstraint(*ends, pybullet.JOINT_GEAR, zero, zero, zero, **client)
        pybullet.changeConstraint(gear, gearRatio=1e-9, maxForce=friction, **client)

    def _load(self, collides: bool, visuals: bool) -> int:
        robot = self.robot
        flags = pybullet.URDF_USE_INERTIA_FROM_FILE | pybullet.URDF_USE_SELF_COLLISION * collides
        with TemporaryDirectory() as folder:
            path = write_engine_file(robot, Path(folder), self._step, visuals)
            try:
                with silenced():
                    return pybullet.loadURDF(
                        str(path),
                        (0, 0, robot.settings.base_height),
                        useFixedBase=robot.fixed_base,
                        flags=flags,
                        physicsClientId=self.client,
                    )
            except pybullet.error:
                raise UserError(
                    f"PyBullet cannot load {robot.urdf.path}; check its <contact> elements"
                ) from None
