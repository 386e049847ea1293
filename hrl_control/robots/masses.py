"""The masses and inertias with which a URDF is simulated."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from hrl_control.core.contract import Vector
from hrl_control.robots.elements import Inertial
from hrl_control.robots.urdf import Urdf

STAND_IN = Inertial(0.1, np.zeros(3), 0.001 * np.eye(3))
NOTHING = Inertial(0.0, np.zeros(3), np.zeros((3, 3)))
LEAST_MASS = 1e-4  # kg. PyBullet freezes a joint that moves none, and a base that has none.
LEAST_RADIUS = 1e-3  # m, of gyration
DAMPED = 2  # A body's inertia is at least this times the damping on it and the step.
SHORTEST_STEP = 0.001  # s, to which damping shortens the physics step


def stand_ins(urdf: Urdf, version: int) -> list[str]:
    """Return the links that get `STAND_IN`: those that move, with no mass on or beyond them."""
    bearing = {
        urdf.bodies[j.child] for k in urdf.links.values() if k.mass for j in urdf.above(k.name)
    }
    return [
        name
        for name, link in urdf.links.items()
        if link.inertial is None
        if (
            urdf.bodies[name] == name != urdf.root and name not in bearing
            if version > 1
            else urdf.bodies[name] == name != urdf.root or link.collisions
        )
    ]


def as_written(urdf: Urdf, version: int) -> dict[str, Inertial]:
    inertials = {name: link.inertial or NOTHING for name, link in urdf.links.items()}
    return inertials | dict.fromkeys(stand_ins(urdf, version), STAND_IN)


def longest_step(urdf: Urdf, servos: Mapping[str, float]) -> float:
    """Return the step that the damping of joints and `servos` allows, or `SHORTEST_STEP`."""
    inertials, steps = as_written(urdf, 2), [np.inf]
    for name, (turning, sliding) in _damping(urdf, inertials, servos).items():
        mass, _, inertia = inertials[name]
        steps += [np.linalg.eigvalsh(inertia)[0] / turning] if turning else []
        steps += [mass / sliding] if sliding else []
    return max(min(steps) / DAMPED, SHORTEST_STEP)


def simulated(
    urdf: Urdf, fixed_base: bool, step: float, servos: Mapping[str, float]
) -> dict[str, Inertial]:
    """Return each link's inertial, raised where PyBullet would freeze or blow up with it.

    PyBullet applies damping as a force from the last step's velocity, which is unstable for a
    light link. An inertia of the order of damping times step makes that an implicit step.
    """
    inertials = as_written(urdf, 2)
    bearing = {j.child for name, each in inertials.items() if each.mass for j in urdf.above(name)}
    damping = _damping(urdf, inertials, servos, fixed_base)
    for name, (mass, centre, inertia) in inertials.items():
        moves = urdf.bodies[name] == name and (name != urdf.root or not fixed_base)
        turning, sliding = DAMPED * step * damping.get(name, np.zeros(2))
        least_mass = max(mass, sliding, LEAST_MASS * (moves and name not in bearing))
        least = max(least_mass * LEAST_RADIUS**2, turning)
        moments, axes = np.linalg.eigh(inertia)
        lopsided = 2 * moments[2] > moments.sum()  # PyBullet takes that only along its axes.
        if least_mass > mass or moments[0] < least or lopsided:
            inertials[name] = Inertial(
                least_mass, centre, axes * np.maximum(moments, least) @ axes.T
            )
    return inertials


def combined(parts: Iterable[tuple[Vector, Inertial]]) -> Inertial:
    """Return the inertial of a rigid body, given the 4 x 4 frame and the inertial of each part."""
    placed = [
        (mass, frame[:3] @ [*centre, 1], frame[:3, :3] @ inertia @ frame[:3, :3].T)
        for frame, (mass, centre, inertia) in parts
    ]
    total = sum(mass for mass, _, _ in placed)
    middle = np.sum([mass * centre for mass, centre, _ in placed], axis=0) / (total or 1)
    tensor = np.zeros((3, 3))
    for mass, centre, inertia in placed:
        arm = centre - middle
        tensor += inertia + mass * (arm @ arm * np.eye(3) - np.outer(arm, arm))
    return Inertial(total, middle, tensor)


def _damping(
    urdf: Urdf, inertials: dict[str, Inertial], servos: Mapping[str, float], fixed_base: bool = True
) -> dict[str, Vector]:
    """Return the damping of the turning and the sliding joints, on each body's heaviest link."""
    heaviest = {
        urdf.bodies[name]: name for name in sorted(inertials, key=lambda n: inertials[n].mass)
    }
    damping = defaultdict[str, Vector](lambda: np.zeros(2))
    for joint in urdf.movable.values():
        amount = joint.damping + servos.get(joint.name, 0)
        for body in {urdf.bodies[joint.parent], joint.child} - (
            {urdf.root} if fixed_base else set()
        ):
            damping[heaviest[body]][int(joint.type == "prismatic")] += amount
    return damping
