"""A checked URDF as MJCF, with one body for each link."""

import math
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from hrl_control.core.contract import Vector
from hrl_control.robots import masses
from hrl_control.robots.elements import Inertial, Joint, Shape
from hrl_control.robots.meshes import find_mesh, hulls
from hrl_control.simulation.bullet.contacts import FLOOR, Pair
from hrl_control.simulation.simulator import Setup

LEAST = 1e-9  # MuJoCo refuses a size of 0, and a mass or an inertia of 0 on a joint.


def link_body(link: str) -> str:
    """A link may be named `world`, which is MuJoCo's own body, or like a box."""
    return f"link {link}"


def box_body(name: str) -> str:
    return f"box {name}"


def quaternion_of(frame: Vector) -> Vector:
    """Return it in MuJoCo's order: w, x, y, z."""
    return np.roll(Rotation.from_matrix(frame[:3, :3]).as_quat(), 1)


class Mjcf:
    def __init__(self, setup: Setup, ignored: Iterable[Pair]) -> None:
        """The `ignored` pairs pass through each other."""
        robot, _, settings, step, *_ = setup
        self._robot, self._xml = robot, Element("mujoco")
        urdf, hard = robot.urdf, (2 * step, 1)  # as stiff as the step allows
        self._add("compiler", angle="radian", boundmass=LEAST, boundinertia=LEAST)
        self._xml[-1].attrib |= {"balanceinertia": "true", "inertiafromgeom": "false"}
        self._add("option", cone="elliptic", iterations=settings.solver_iterations)
        defaults = self._add("default")
        _add(defaults, "geom", solref=hard)
        _add(defaults, "joint", solreflimit=hard)
        _add(defaults, "equality", solref=hard)
        world, self._assets = self._add("worldbody"), self._add("asset")
        self._equalities = self._add("equality")

        inertials = masses.simulated(urdf, robot.fixed_base, 0, {})
        root = _add(
            world, "body", name=link_body(urdf.root), pos=(0, 0, robot.settings.base_height)
        )
        if not robot.fixed_base:
            _add(root, "freejoint")
        bodies = {urdf.root: root}
        for joint in urdf.joints:
            body = _add(bodies[joint.parent], "body", name=link_body(joint.child))
            bodies[joint.child] = _placed(body, joint.origin)
            self._add_joint(body, joint)
        for name, body in bodies.items():
            _add_inertial(body, inertials[name])
            for shape in urdf.links[name].collisions:
                self._add_shape(body, shape, settings.self_collision)
        contact = self._add("contact")
        for link, other in ignored:
            named = link_body(other) if other in urdf.links else box_body(other)
            _add(
                contact, "exclude", body1=link_body(link), body2=other if other == FLOOR else named
            )

    def __str__(self) -> str:
        return tostring(self._xml, "unicode")

    def _add(self, tag: str, **values: ArrayLike) -> Element:
        return _add(self._xml, tag, **values)

    def _add_joint(self, body: Element, joint: Joint) -> None:
        if joint.type in ("planar", "floating") and joint is not self._robot.urdf.free_joint:
            planar = joint.type == "planar"
            for axis in np.linalg.svd(joint.axis[None])[2][1:] if planar else np.eye(3):
                _add(body, "joint", type="slide", axis=axis)
            _add(body, "joint", type="hinge" if planar else "ball", axis=joint.axis)
        if joint.name not in self._robot.urdf.movable:
            return
        element = _add(
            body,
            "joint",
            name=joint.name,
            type="slide" if joint.type == "prismatic" else "hinge",
            axis=joint.axis,
            damping=joint.damping,
            frictionloss=joint.friction,
        )
        if joint.mimic:
            leader, factor, offset = joint.mimic
            line = offset, factor, 0, 0, 0
            _add(self._equalities, "joint", joint1=joint.name, joint2=leader, polycoef=line)
        elif joint.locked:
            _add(self._equalities, "joint", joint1=joint.name, polycoef=(joint.lower, 0, 0, 0, 0))
        elif joint.lower < joint.upper and joint.upper - joint.lower < math.inf:
            element.set("range", _text((joint.lower, joint.upper)))

    def _add_shape(self, body: Element, shape: Shape, meets_the_robot: bool) -> None:
        kinds: list[dict[str, ArrayLike]] = []
        if shape.filename:
            for corners, _ in hulls(find_mesh(shape.filename, self._robot.urdf.path), shape.size):
                mesh = _add(self._assets, "mesh", name=len(self._assets), vertex=corners)
                kinds.append({"mesh": mesh.attrib["name"]})
        else:
            halves = {"box": 0.5, "sphere": 1}.get(shape.kind, (1, 0.5))
            kinds.append({"size": np.maximum(shape.size * np.array(halves), LEAST)})
        for kind in kinds:
            geom = _add(body, "geom", type=shape.kind, conaffinity=int(meets_the_robot), **kind)
            _placed(geom, shape.origin)


def _add_inertial(body: Element, inertial: Inertial) -> None:
    moments, axes = np.linalg.eigh(inertial.inertia)
    frame = np.eye(4)
    frame[:3] = np.c_[axes * np.linalg.det(axes), inertial.centre]
    _placed(_add(body, "inertial", mass=inertial.mass, diaginertia=np.abs(moments)), frame)


def _placed(element: Element, frame: Vector) -> Element:
    element.attrib |= {"pos": _text(frame[:3, 3]), "quat": _text(quaternion_of(frame))}
    return element


def _add(parent: Element, tag: str, **values: ArrayLike) -> Element:
    return SubElement(parent, tag, {key: _text(value) for key, value in values.items()})


def _text(value: ArrayLike) -> str:
    return " ".join(map(str, np.ravel(value).tolist()))
