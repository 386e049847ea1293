"""The joints' servos in MuJoCo.

With gains, from `robot.servo` or a vendor's model, a servo is a position actuator. Without, it is
rigid up to its effort limit, as PyBullet's motors are. An actuator that stiff would chatter at its
limit. So such a joint has a clutch, a tendon with dry friction, to a flywheel whose speed is set.
"""

import math
from typing import Any

import mujoco
import numpy as np

from hrl_control.core.contract import Interface
from hrl_control.simulation.mujoco.robots import Blueprint
from hrl_control.simulation.simulator import Numbers, Setup

FLYWHEEL = 1e4  # kg m², so that no joint's effort changes its speed


class Servos:
    """The driven joints' come first. The others always hold their start positions."""

    def __init__(self, blueprint: Blueprint, setup: Setup) -> None:
        """Add them to the blueprint, after all other joints, actuators and tendons."""
        robot, spec = setup.robot, blueprint.spec
        self._names = [name for name in (*robot.names, *robot.held) if spec.joint(name)]
        joints, self._count = list(map(robot.joint, self._names)), len(robot.names)
        own = {} if robot.servo is None else dict(zip(robot.names, robot.servo.T, strict=True))
        self._gains = np.array([(blueprint.gains | own).get(name, (0, 0)) for name in self._names])
        self._limits = [min(j.effort, blueprint.efforts.get(j.name, math.inf)) for j in joints]
        self._speeds = [joint.velocity or math.inf for joint in joints]
        self._targets = list(map(robot.start_of, self._names))
        spec.option.tolerance /= FLYWHEEL  # It counts relative to the mean inertia.
        for name, most in zip(self._names, self._limits, strict=True):
            servo = spec.add_actuator(target=name, trntype=mujoco.mjtTrn.mjTRN_JOINT)
            servo.set_to_position(kp=1)
            servo.gear[0], servo.ctrllimited = 1, False
            servo.forcelimited, servo.forcerange = True, (-most, most)
            body = spec.worldbody.add_body(ipos=(0, 0, 0), mass=1, inertia=(FLYWHEEL,) * 3)
            body.explicitinertial = True
            wheel = body.add_joint(name=f"the flywheel of {name}", limited=False, frictionloss=0)
            wheel.type, wheel.damping[:], wheel.stiffness[:] = mujoco.mjtJoint.mjJNT_HINGE, 0, 0
            clutch = spec.add_tendon(frictionloss=most, solref_friction=(2 * setup.step, 1))
            clutch.solimp_friction[:2] = 0.9999
            clutch.wrap_joint(name, 1)
            clutch.wrap_joint(wheel.name, -1)

    def attach(self, model: Any, data: Any) -> None:
        self._model, self._data, last = model, data, slice(-len(self._names), None)
        self.dofs = [int(model.joint(name).dofadr[0]) for name in self._names[: self._count]]
        self._places = np.array([model.joint(name).qposadr[0] for name in self._names])
        self._last, self._wheels, self._controls = last, data.qvel[last], data.ctrl[last]
        self._clutches, self._exerted = data.qfrc_constraint[last], data.actuator_force[last]
        self.switch("position")

    def switch(self, interface: Interface) -> None:
        model, last, positional = self._model, self._last, np.ones(len(self._names), bool)
        positional[: self._count] = interface == "position"
        gains = self._gains * positional[:, None]
        model.actuator_gainprm[last, 0], model.actuator_biasprm[last, 1:3] = gains[:, 0], -gains
        clutched = (gains[:, 0] == 0) & (positional | (interface == "velocity"))
        model.tendon_frictionloss[last] = clutched * self._limits
        self.interface, self._positional = interface, positional.tolist()

    def aim(self, targets: Numbers) -> None:
        self._targets[: self._count] = targets

    def run(self, bandwidth: float, seconds: float) -> None:
        """Set each flywheel to the mean speed that its joint should have for so long."""
        rate, here = -math.expm1(-bandwidth * seconds) / seconds, self._data.qpos[self._places]
        joints = zip(self._targets, here.tolist(), self._speeds, self._positional, strict=True)
        self._controls[:] = self._targets
        self._wheels[:] = [
            min(max(rate * (target - at), -top), top) if positional else target
            for target, at, top, positional in joints
        ]

    def efforts(self) -> list[float]:
        return (self._exerted - self._clutches).tolist()[: self._count]
