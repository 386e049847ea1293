"""Reading what the learners need from a URDF: joints, limits, masses and contact points."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from hrl_control.contract import Vector
from hrl_control.errors import UserError, unknown
from hrl_control.robots.description import read_description

JOINT_TYPES = ("fixed", "revolute", "continuous", "prismatic")


@dataclass(frozen=True)
class Joint:
    name: str
    type: str
    parent: str
    child: str
    origin: Vector  # 4 x 4, the joint's frame in the parent link's
    axis: Vector
    lower: float
    upper: float
    velocity: float
    effort: float
    mimic: tuple[str, float, float] | None  # the joint that it follows, a factor and an offset


@dataclass(frozen=True)
class Link:
    name: str
    mass: float
    mass_centre: Vector
    contacts: list[tuple[Vector, float]]  # centre and radius of collision spheres and box corners


class Urdf:
    """A robot description. `joints` lists parents before their children."""

    def __init__(
        self, path: Path, arguments: Mapping[str, str] | None = None, xml: Element | None = None
    ) -> None:
        """Given `xml`, it reads no file and runs no macro."""
        self.path = path
        self.xml = root = read_description(path, arguments or {}) if xml is None else xml
        try:
            self.links = {link.name: link for link in map(_link, root.findall("link"))}
            joints = list(map(_joint, root.findall("joint")))
            self.root, self.joints = _as_tree(list(self.links), joints)
        except KeyError as error:
            raise UserError(f"{path} is not a valid URDF: an element lacks {error}") from None
        except ValueError as error:
            raise UserError(f"{path} is not a valid URDF: {error}") from None
        self.movable = {joint.name: joint for joint in self.joints if joint.type != "fixed"}
        for joint in self.movable.values():
            if joint.mimic and self.joint(joint.mimic[0]).mimic:
                raise UserError(f"'{joint.name}' in {path} must mimic a joint that mimics none")
        self.driven = [j for j in joints if j.type != "fixed" and not j.mimic]
        """The joints that can have a motor of their own, in the file's order."""

    def joint(self, name: str) -> Joint:
        if name not in self.movable:
            raise unknown("joint", name, self.movable)
        return self.movable[name]

    def link(self, name: str) -> Link:
        if name not in self.links:
            raise unknown("link", name, self.links)
        return self.links[name]


def _as_tree(links: list[str], joints: list[Joint]) -> tuple[str, list[Joint]]:
    children: dict[str, list[Joint]] = {link: [] for link in links}
    for joint in joints:
        for link in (joint.parent, joint.child):
            if link not in children:
                raise unknown(f"link in joint '{joint.name}',", link, links)
        children[joint.parent].append(joint)
    roots = set(links) - {joint.child for joint in joints}
    if len(roots) == 1 and len(joints) == len(links) - 1:
        root = roots.pop()
        ordered = list(children[root])
        for joint in ordered:
            ordered.extend(children[joint.child])
        if len(ordered) == len(joints):
            return root, ordered
    raise ValueError("its links and joints must form one tree")


def _attributes(element: Element, path: str) -> dict[str, str]:
    child = element.find(path)
    return {} if child is None else child.attrib


def _triple(text: str) -> Vector:
    values = np.array(text.split(), dtype=float)
    if values.shape != (3,) or not np.isfinite(values).all():
        raise ValueError(f"expected three numbers, not '{text}'")
    return values


def _origin(element: Element, path: str = "origin") -> Vector:
    origin = _attributes(element, path)
    angles = _triple(origin.get("rpy", "0 0 0"))
    (cr, cp, cy), (sr, sp, sy) = np.cos(angles), np.sin(angles)
    x, y, z = _triple(origin.get("xyz", "0 0 0"))
    return np.array(
        [
            [cy * cp, cy * sp * sr - sy * cr, cy * sp * cr + sy * sr, x],
            [sy * cp, sy * sp * sr + cy * cr, sy * sp * cr - cy * sr, y],
            [-sp, cp * sr, cp * cr, z],
            [0, 0, 0, 1],
        ]
    )


def _link(element: Element) -> Link:
    contacts = []
    for collision in element.findall("collision"):
        frame = _origin(collision)
        if sphere := _attributes(collision, "geometry/sphere"):
            contacts.append((frame[:3, 3], float(sphere["radius"])))
        if box := _attributes(collision, "geometry/box"):
            corners = itertools.product(*((-side / 2, side / 2) for side in _triple(box["size"])))
            contacts += [(frame[:3] @ [*corner, 1], 0.0) for corner in corners]
    mass = float(_attributes(element, "inertial/mass").get("value", 0))
    return Link(element.attrib["name"], mass, _origin(element, "inertial/origin")[:3, 3], contacts)


def _joint(element: Element) -> Joint:
    name, kind = element.attrib["name"], element.attrib["type"]
    if kind not in JOINT_TYPES:
        raise unknown(f"type of joint '{name}',", kind, JOINT_TYPES)
    limit = _attributes(element, "limit")
    mimic = _attributes(element, "mimic")
    factor, offset = float(mimic.get("multiplier", 1)), float(mimic.get("offset", 0))
    bounded = kind != "continuous"
    axis = _triple(_attributes(element, "axis").get("xyz", "1 0 0"))
    return Joint(
        name=name,
        type=kind,
        parent=_attributes(element, "parent")["link"],
        child=_attributes(element, "child")["link"],
        origin=_origin(element),
        axis=axis / (np.linalg.norm(axis) or 1),
        lower=float(limit.get("lower", 0)) if bounded else -math.inf,
        upper=float(limit.get("upper", 0)) if bounded else math.inf,
        velocity=float(limit.get("velocity", 0)),
        effort=float(limit.get("effort", 0)),
        mimic=(mimic["joint"], factor, offset) if mimic else None,
    )
