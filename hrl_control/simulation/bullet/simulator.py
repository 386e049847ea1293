"""A robot and its scene in PyBullet."""

from collections.abc import Callable
from contextlib import nullcontext

import numpy as np

from hrl_control.core.contract import GRAVITY, Interface, Vector
from hrl_control.core.errors import UserError
from hrl_control.robots.frames import matrix_of
from hrl_control.simulation.bullet.body import Body
from hrl_control.simulation.bullet.camera import Camera
from hrl_control.simulation.bullet.contacts import FLOOR, Contacts
from hrl_control.simulation.bullet.library import pybullet, silenced
from hrl_control.simulation.bullet.scenery import Scenery
from hrl_control.simulation.display import require_display
from hrl_control.simulation.simulator import Numbers, Pose, Setup, Simulator

FASTEST = 100  # rad/s or m/s, to which PyBullet limits every joint


class Bullet(Simulator):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        robot, layout, settings, step, gui, visuals = setup
        if settings.model:
            raise UserError("simulator.model needs simulator.engine: mujoco; else set it to ''")
        if gui:
            require_display()
        with nullcontext() if gui else silenced():  # Only PyBullet can tell that OpenGL failed.
            self.client = pybullet.connect(pybullet.GUI if gui else pybullet.DIRECT)
        client = {"physicsClientId": self.client}
        pybullet.setGravity(0, 0, -GRAVITY, **client)
        pybullet.setPhysicsEngineParameter(
            fixedTimeStep=step,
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
            self.client, robot, step, collides=settings.self_collision, visuals=visuals or gui
        )
        self.body, self.links = self._model.number, self._model.links
        self.link_count = len(self.links)
        self._joints = [self.links[robot.joint(name).child] for name in robot.names]
        self._efforts, self._released = robot.max_effort.tolist(), False
        self._targets: Numbers | None = None  # of the robot's own servo
        self.scenery, self.ignored = Scenery(self.client, layout), []
        """The pairs that pass through each other."""
        self._tracked = self.scenery.body if layout.object else self.body
        if robot.settings.physics_version > 1 or settings.self_collision:
            around = self.scenery.boxes | ({FLOOR: self.floor} if settings.floor else {})
            self.ignored = Contacts(self._model, around).switch_off_the_rest(
                settings.self_collision
            )
        self._imu = self.links.get(robot.settings.imu_link, -1)
        inertial_frame = pybullet.getDynamicsInfo(self.body, self._imu, self.client)[3:5]
        self._imu_in_inertial_frame = pybullet.invertTransform(*inertial_frame)
        if link := robot.settings.wrench_link:
            self._sensor = index = self.links[link]
            pybullet.enableJointForceTorqueSensor(self.body, index, True, self.client)
            centre, turn = pybullet.getDynamicsInfo(self.body, index, self.client)[3:5]
            self._inertial = matrix_of((*centre, *turn))

    def drive(self, interface: Interface, values: Numbers) -> None:
        efforts, own = self._efforts, self.setup.robot.servo is not None
        self._targets = values if own and interface == "position" else None
        if interface == "position":
            gains = [self.setup.settings.servo_bandwidth * self.setup.step] * len(efforts)
            self._motors(
                pybullet.POSITION_CONTROL,
                targetPositions=values,
                positionGains=gains,
                forces=efforts,
            )
        elif interface == "velocity":
            self._motors(pybullet.VELOCITY_CONTROL, targetVelocities=values, forces=efforts)
        elif not self._released:
            self._motors(pybullet.VELOCITY_CONTROL, forces=[0.0] * len(efforts))
        self._released = interface == "effort"

    def advance(self, steps: int, torques: Numbers | None = None) -> None:
        model = self._model
        for _ in range(steps):
            if self._targets is not None:
                self._pull(self._targets)
            if torques:
                self._motors(pybullet.TORQUE_CONTROL, forces=torques)  # They last for one step.
            if model.mimics:
                model.drive_mimics()
            pybullet.stepSimulation(self.client)

    def joints(self) -> tuple[Numbers, Numbers, Numbers]:
        states = pybullet.getJointStates(self.body, self._joints, self.client)
        position, velocity, _, effort = zip(*states, strict=True)
        return position, velocity, effort

    def imu_motion(self) -> tuple[Numbers, Numbers, Numbers]:
        if self._imu >= 0:
            state = pybullet.getLinkState(self.body, self._imu, True, True, self.client)
            return state[5], state[6], state[7]
        pose = pybullet.getBasePositionAndOrientation(self.body, self.client)
        _, orientation = pybullet.multiplyTransforms(*pose, *self._imu_in_inertial_frame)
        return orientation, *pybullet.getBaseVelocity(self.body, self.client)

    def support(self) -> Numbers:
        """PyBullet reports it in the link's inertial frame."""
        reaction = pybullet.getJointState(self.body, self._sensor, self.client)[2]
        force, torque = np.reshape(reaction, (2, 3)) @ self._inertial[:, :3].T
        return [*force.tolist(), *(torque + np.cross(self._inertial[:, 3], force)).tolist()]

    def tracked_pose(self) -> Pose:
        return pybullet.getBasePositionAndOrientation(self._tracked, self.client)

    def place_tracked(self, pose: Pose) -> None:
        pybullet.resetBasePositionAndOrientation(self._tracked, *pose, self.client)

    def save(self) -> None:
        self._saved = pybullet.saveState(self.client)

    def restore(self, masses: Vector, friction: float) -> None:
        client = {"physicsClientId": self.client}
        pybullet.restoreState(self._saved, **client)
        self._model.scale_masses(masses)
        pybullet.changeDynamics(
            self.floor, -1, lateralFriction=self.setup.settings.friction * friction, **client
        )

    def camera(self) -> Callable[[], np.ndarray]:
        return Camera(self._model, self.floor, self.setup.layout).shoot

    def close(self) -> None:
        if self.client >= 0:  # PyBullet gives the number to the next world.
            pybullet.disconnect(self.client)
        self.client = -1

    def _pull(self, targets: Numbers) -> None:
        """Exert the servo's effort, by a motor that never gets to its speed."""
        robot, (position, velocity, _) = self.setup.robot, self.joints()
        assert robot.servo is not None
        effort = robot.servo[0] * np.subtract(targets, position) - robot.servo[1] * velocity
        self._motors(
            pybullet.VELOCITY_CONTROL,
            targetVelocities=np.copysign(FASTEST, effort).tolist(),
            forces=np.minimum(np.abs(effort), robot.max_effort).tolist(),
        )

    def _motors(self, mode: int, **values: Numbers) -> None:
        pybullet.setJointMotorControlArray(
            self.body, self._joints, mode, physicsClientId=self.client, **values
        )
