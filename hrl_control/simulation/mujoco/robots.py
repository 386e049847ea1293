"""A robot for MuJoCo, from the task's URDF or from a vendor's MJCF."""

from contextlib import closing
from typing import Any, NamedTuple

import mujoco
import numpy as np

from hrl_control.core.contract import Vector
from hrl_control.core.errors import UserError, about, unknown
from hrl_control.core.resources import locate
from hrl_control.robots.kinematics import build_chain, link_frames
from hrl_control.robots.robot import Robot
from hrl_control.simulation.bullet.simulator import Bullet
from hrl_control.simulation.mujoco.mjcf import Mjcf, link_body, quaternion_of
from hrl_control.simulation.simulator import Setup

ALIGNED = 0.95  # the least cosine between a joint's axes in the two files


class Blueprint(NamedTuple):
    spec: Any  # an MjSpec
    links: dict[str, tuple[Any, Vector]]  # each link's body in it, and its 4 x 4 frame there
    gains: dict[str, tuple[float, float]]  # the stiffness and damping of its own servos
    efforts: dict[str, float]  # their limits


def from_urdf(setup: Setup) -> Blueprint:
    with closing(Bullet(setup._replace(visuals=False))) as judge:  # as in `hrl check`
        spec = mujoco.MjSpec.from_string(str(Mjcf(setup, judge.ignored)))
    links = {name: (spec.body(link_body(name)), np.eye(4)) for name in setup.robot.urdf.links}
    return Blueprint(spec, links, {}, {})


def read_spec(name: str) -> Any:
    if not (path := locate(name)).is_file():
        raise UserError(f"simulator.model {path} does not exist")
    try:
        return mujoco.MjSpec.from_file(str(path))
    except ValueError as error:
        raise UserError(f"simulator.model {path} is no valid MJCF: {error}") from None


def from_vendor(setup: Setup) -> Blueprint:
    """The robot stands where the task puts the URDF's root, and loses its own actuators."""
    robot, spec = setup.robot, read_spec(setup.settings.model)
    for each in (*spec.keys, *spec.sensors):
        spec.delete(each)
    model = spec.compile()
    names = [model.joint(number).name for number in range(model.njnt)]
    with about("simulator.model"):
        for name in sorted(set(robot.names) - set(names)):
            raise unknown("joint", name, filter(None, names))
        world, frames = _aligned(model, robot)
    gains, efforts, driven = {}, {}, {*robot.names, *robot.held}
    for number, actuator in enumerate(list(spec.actuators)):
        if actuator.trntype == mujoco.mjtTrn.mjTRN_JOINT and actuator.target in driven:
            gear, (_, stiffness, damping, *_) = actuator.gear[0], -model.actuator_biasprm[number]
            if stiffness > 0:
                gains[actuator.target] = gear**2 * stiffness, gear**2 * damping
            if model.actuator_forcelimited[number]:
                efforts[actuator.target] = abs(gear) * model.actuator_forcerange[number, 1]
            spec.delete(actuator)

    links, bodies = {}, spec.bodies
    top = model.body_rootid[model.joint(robot.names[0]).bodyid[0]]
    for link, frame in frames.items():
        movers = (each.name for each in robot.urdf.above(link) if each.name in names)
        body = next((model.joint(name).bodyid[0] for name in movers), top)
        links[link] = bodies[body], np.linalg.inv(world[body]) @ frame
    placed = np.linalg.inv(frames[robot.urdf.root]) @ world[top]
    placed[2, 3] += robot.settings.base_height
    place(bodies[top], placed)
    free = [each for each in bodies[top].joints if each.type == mujoco.mjtJoint.mjJNT_FREE]
    if free and robot.bolted:
        spec.delete(free[0])
    elif not (robot.fixed_base or bodies[top].joints):
        bodies[top].add_freejoint()
    return Blueprint(spec, links, gains, efforts)


def place(element: Any, frame: Vector) -> None:
    element.pos, element.alt.type = frame[:3, 3], mujoco.mjtOrientation.mjORIENTATION_QUAT
    element.quat = quaternion_of(frame)


def _aligned(model: Any, robot: Robot) -> tuple[Vector, dict[str, Vector]]:
    """Return the frames of the model's bodies and of the URDF's links, in the model's world.

    Some link has the frame of some body. It is the pair under which the joints agree best.
    """
    data, urdf = mujoco.MjData(model), robot.urdf
    ids = [model.joint(name).id for name in robot.names]
    data.qpos[model.jnt_qposadr[ids]] = robot.start
    mujoco.mj_kinematics(model, data)
    world = _whole(np.dstack([data.xmat.reshape(-1, 3, 3), data.xpos]))
    chain, numbers = build_chain(robot)
    own = _whole(link_frames(chain, robot.start))
    children = [numbers[urdf.joint(name).child] for name in robot.names]
    axes = np.array([urdf.joint(name).axis for name in robot.names])
    bodies = model.jnt_bodyid[ids]
    pairs = [(model.body_rootid[bodies[0]], 0), *zip(bodies, children, strict=True)]
    pairs += [
        (n, numbers[name]) for n in range(model.nbody) if (name := model.body(n).name) in numbers
    ]

    def misfit(frames: Vector) -> tuple[Vector, Vector]:
        cosines = np.einsum("jab,jb,ja->j", frames[children, :3, :3], axes, data.xaxis[ids])
        apart = np.cross(frames[children, :3, 3] - data.xanchor[ids], data.xaxis[ids])
        return cosines, np.linalg.norm(apart, axis=1)

    candidates = (world[body] @ np.linalg.inv(own[link]) @ own for body, link in pairs)
    best = min(candidates, key=lambda each: round(np.sum(np.diff(misfit(each), axis=0)), 6))
    if (cosines := misfit(best)[0]).min() < ALIGNED:
        raise UserError(
            f"'{robot.names[cosines.argmin()]}' has another axis than in the URDF, or a joint "
            "above it has another zero"
        )
    return world, {link: best[number] for link, number in numbers.items()}


def _whole(frames: Vector) -> Vector:
    return np.concatenate([frames, np.tile([0, 0, 0, 1], (len(frames), 1, 1))], axis=1)
