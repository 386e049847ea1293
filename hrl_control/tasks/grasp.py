"""Whether a gripper has an object, from the joint states and the object's pose."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.transform import Rotation

from hrl_control.core.contract import Observation, Vector
from hrl_control.robots.kinematics import build_chain, link_frames
from hrl_control.robots.robot import Robot
from hrl_control.scenes.settings import ObjectSettings

STALLED = 0.01  # of their stroke, by which fingers on an object stop short
FINGER = 0.1  # m from a finger's centre of mass to its tip, at least


def upright_axis(poses: Vector) -> Vector:
    return Rotation.from_quat(poses[..., 3:]).apply([0, 0, 1])


def from_axis(points: Vector, poses: Vector, thing: ObjectSettings) -> Vector:
    """Return each point's distance from the line through the middle of the object."""
    offset, axis = points - poses[:, :3], upright_axis(poses)
    along = np.clip((offset * axis).sum(axis=1, keepdims=True), 0, thing.height)
    return np.linalg.norm(offset - along * axis, axis=1)


def is_gripped(robot: Robot, thing: ObjectSettings, seen: Sequence[Observation]) -> bool:
    """Something keeps the fingers from closing, and the object is there to do so."""
    position = np.mean([each.position for each in seen], axis=0)
    closed = np.array([robot.settings.gripper.get(name, 0) for name in robot.names])
    stroke, short = (robot.start - closed)[robot.fingers], (position - closed)[robot.fingers]
    if short @ stroke <= STALLED * stroke @ stroke:
        return False
    chain, numbers = build_chain(robot)
    frames, pose = link_frames(chain, np.array(seen[-1].position)), np.array([seen[-1].object])
    links = [robot.urdf.links[robot.joint(name).child] for name in robot.settings.gripper]
    centres = np.array([frames[numbers[link.name]] @ [*link.mass_centre, 1] for link in links])
    centres[:, 2] += robot.settings.base_height - robot.scene_height
    length = max(FINGER, *(2 * float(np.linalg.norm(link.mass_centre)) for link in links))
    return bool(from_axis(centres, pose, thing).min() < thing.radius + length)
