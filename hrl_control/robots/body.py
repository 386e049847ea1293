"""A robot's body in PyBullet."""

from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

import numpy as np

from hrl_control.contract import Vector
from hrl_control.errors import UserError
from hrl_control.robots.bullet import pybullet, silenced
from hrl_control.robots.description import for_simulation
from hrl_control.robots.robot import Robot


class Body:
    """It starts in the robot's start posture, with only the undriven joints' motors on."""

    def __init__(self, client: int, robot: Robot) -> None:
        self._client = client
        self.number = number = _load(client, robot)
        # PyBullet gives a link the number of the joint that carries it.
        count = pybullet.getNumJoints(number, client)
        infos = [pybullet.getJointInfo(number, index, client) for index in range(count)]
        self.links = {robot.urdf.root: -1} | {info[12].decode(): info[0] for info in infos}
        self._inertials = {}
        for index in self.links.values():
            mass, _, inertia, *_ = pybullet.getDynamicsInfo(number, index, client)
            self._inertials[index] = mass, np.array(inertia)
        for link in robot.urdf.xml.findall("link"):
            if link.find("contact/lateral_friction") is None:
                self._change(self.links[link.attrib["name"]], lateralFriction=1)
        self._change(-1, linearDamping=0, angularDamping=0)

        self.mimics: list[tuple[int, int, float, float, float]] = []
        for name, joint in robot.urdf.movable.items():
            index, start = self.links[joint.child], robot.start_of(name)
            pybullet.resetJointState(number, index, start, physicsClientId=client)
            leader, factor, offset = joint.mimic or (name, 1, 0)
            effort = joint.effort or robot.joint(leader).effort
            speed = joint.velocity or robot.joint(leader).velocity
            if joint.mimic:
                self.mimics.append(
                    (index, self.links[robot.joint(leader).child], factor, offset, effort)
                )
            # This replaces the default motor. The speed limit outlives later commands.
            held = effort * (bool(joint.mimic) or name in robot.held)
            self._motor(index, targetPosition=start, force=held, maxVelocity=speed or 1e3)

    def scale_masses(self, scales: Vector) -> None:
        for (index, (mass, inertia)), scale in zip(self._inertials.items(), scales, strict=True):
            if mass:
                self._change(index, mass=mass * scale, localInertiaDiagonal=inertia * scale)

    def drive_mimics(self) -> None:
        """PyBullet ignores <mimic>, so a motor keeps each such joint with its leader."""
        for index, leader, factor, offset, effort in self.mimics:
            at, rate, *_ = pybullet.getJointState(self.number, leader, self._client)
            target = {"targetPosition": factor * at + offset, "targetVelocity": factor * rate}
            self._motor(index, **target, force=effort)

    def _motor(self, index: int, **values: float) -> None:
        mode = pybullet.POSITION_CONTROL
        pybullet.setJointMotorControl2(
            self.number, index, mode, **values, physicsClientId=self._client
        )

    def _change(self, index: int, **values: object) -> None:
        pybullet.changeDynamics(self.number, index, **values, physicsClientId=self._client)


def _load(client: int, robot: Robot) -> int:
    description = for_simulation(robot.urdf.xml, robot.urdf.path)
    with TemporaryDirectory() as folder, silenced():
        (path := Path(folder) / "robot.urdf").write_bytes(ElementTree.tostring(description))
        try:
            return pybullet.loadURDF(
                str(path),
                (0, 0, robot.settings.base_height),
                useFixedBase=robot.settings.fixed_base,
                flags=pybullet.URDF_USE_INERTIA_FROM_FILE,
                physicsClientId=client,
            )
        except pybullet.error:
            raise UserError(
                f"PyBullet cannot load {robot.urdf.path}; check that its meshes are STL, OBJ or "
                "DAE, that each <inertial> has a mass and an inertia, and each joint a <limit>"
            ) from None
