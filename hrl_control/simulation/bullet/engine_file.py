"""The URDF that PyBullet gets: only what has been checked, in forms that it reads rightly.

PyBullet corrupts a line of over 8191 characters, crashes on a damaged mesh, has room for 128
links, and simulates neither floating nor planar joints.
"""

import copy
import math
import warnings
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from scipy.spatial.transform import Rotation

from hrl_control.core.contract import Vector
from hrl_control.core.errors import UserError
from hrl_control.robots import masses
from hrl_control.robots.elements import MOMENTS, Inertial, Joint, Shape
from hrl_control.robots.robot import Robot
from hrl_control.simulation.bullet.engine_shapes import Shapes

MAX_LINKS = 120
SPARE = "#"  # in the names of the links that make up a floating or a planar joint


def write_engine_file(robot: Robot, folder: Path, step: float, visuals: bool) -> Path:
    """`step` is the physics step. Without `visuals`, no picture's file is read."""
    urdf, version = robot.urdf, robot.settings.physics_version
    inertials = masses.as_written(urdf, version)
    if version > 1:
        inertials = masses.simulated(urdf, robot.fixed_base, step, robot.servo_damping(step))
    xml, shapes, hosts = Element("robot", name="robot"), Shapes(robot, folder), _hosts(robot)
    members: dict[str, list[tuple[str, Vector]]] = {}
    for name, (host, frame) in hosts.items():
        members.setdefault(host, []).append((name, frame))
    for name in filter(members.__contains__, urdf.links):
        link, own = SubElement(xml, "link", name=name), urdf.links[name]
        parts = [(frame, inertials[part]) for part, frame in members[name]]
        more = any(inertials[part].mass for part, _ in members[name] if part != name)
        if inertials[name] is own.inertial and not more:
            link.append(_tidied(own.xml.findall("inertial")[0]))
        else:
            _add_inertial(link, masses.combined(parts) if more else inertials[name])
        link.extend(own.xml.findall("contact"))
        for part, frame in members[name]:
            for shape in shapes.of(urdf.links[part], visuals):
                link.append(_moved(shape, None if part == name else frame))
    for element in urdf.xml.findall("joint"):  # The file's order decides the engine's.
        joint = urdf.carrier[element.findall("child")[0].attrib["link"]]
        if joint.child in members:
            _add_joint(xml, joint, *hosts[joint.parent], joint is urdf.free_joint)
    if (count := len(xml.findall("link"))) > MAX_LINKS:
        raise UserError(
            f"{urdf.path} has {count} links that move, and the limit is {MAX_LINKS}; make the "
            "joints that the task does not use fixed"
        )
    ElementTree.indent(xml)
    (path := folder / "robot.urdf").write_bytes(ElementTree.tostring(xml, "utf-8"))
    return path


def _hosts(robot: Robot) -> dict[str, tuple[str, Vector]]:
    """Return the link that stands for each, and its frame there. Only too many are merged."""
    urdf, sensing = robot.urdf, (robot.settings.imu_link, robot.settings.wrench_link)
    hosts = {name: (name, np.eye(4)) for name in urdf.links}
    spare = 3 * sum(joint.type in ("floating", "planar") for joint in urdf.joints)
    for joint in urdf.joints if len(hosts) + spare > MAX_LINKS else ():
        if joint.type == "fixed" and joint.child not in sensing:
            host, frame = hosts[joint.parent]
            hosts[joint.child] = host, frame @ joint.origin
    return hosts


def _words(values: Vector) -> str:
    return " ".join(map(repr, values.tolist()))


def _origin(frame: Vector) -> Element:
    with warnings.catch_warnings(action="ignore"):  # In a gimbal lock, any of the answers will do.
        angles = Rotation.from_matrix(frame[:3, :3]).as_euler("xyz")
    return Element("origin", xyz=_words(frame[:3, 3]), rpy=_words(angles))


def _placed(element: Element) -> list[Element]:
    """Return its <origin> as it is written, if it has one."""
    return [
        Element("origin", {key: origin.get(key) or "0 0 0" for key in ("xyz", "rpy")})
        for origin in element.findall("origin")[:1]
    ]


def _tidied(inertial: Element) -> Element:
    tidy, moments = Element("inertial"), inertial.findall("inertia")[0]
    tidy.extend([*_placed(inertial), inertial.findall("mass")[0]])
    SubElement(tidy, "inertia", {key: moments.get(key) or "0" for row in MOMENTS for key in row})
    return tidy


def _add_inertial(link: Element, inertial: Inertial) -> None:
    moments, frame = np.diag(inertial.inertia), np.eye(4)
    if (inertial.inertia != np.diag(moments)).any():
        moments, axes = np.linalg.eigh(inertial.inertia)
        frame[:3, :3] = axes * np.linalg.det(axes)
    frame[:3, 3] = inertial.centre
    element = SubElement(link, "inertial")
    element.extend([_origin(frame), Element("mass", value=repr(float(inertial.mass)))])
    diagonal = dict(zip(("ixx", "iyy", "izz"), map(repr, moments.tolist()), strict=True))
    SubElement(element, "inertia", diagonal, ixy="0", ixz="0", iyz="0")


def _moved(shape: Shape, frame: Vector | None) -> Element:
    element = copy.copy(shape.xml)
    origin = _placed(element) if frame is None else [_origin(frame @ shape.origin)]
    element[:] = [*origin, *(child for child in element if child.tag != "origin")]
    return element


def _add_joint(xml: Element, joint: Joint, parent: str, frame: Vector, is_base: bool) -> None:
    """A floating or planar joint becomes a chain of free ones. A free base needs none."""
    axis = _words(joint.axis)
    chain = [("fixed" if is_base else joint.type, axis)]
    if joint.type == "planar":
        plane = np.linalg.svd(joint.axis[None])[2][1:]
        chain = [*(("prismatic", _words(each)) for each in plane), ("continuous", axis)]
    elif joint.type == "floating" and not is_base:
        chain = [*(("prismatic", _words(each)) for each in np.eye(3)), ("spherical", axis)]
    origin = _placed(joint.xml) if parent == joint.parent else [_origin(frame @ joint.origin)]
    bounded = math.isfinite(joint.lower) or math.isfinite(joint.upper)
    lower, upper = np.clip([joint.lower, joint.upper], -1e6, 1e6) if bounded else (0, -1)
    limit = {"lower": lower, "upper": upper, "effort": joint.effort, "velocity": joint.velocity}
    for number, (kind, direction) in enumerate(chain, 1):
        spare = f"{SPARE}{number}" * (number < len(chain))
        if spare:
            _add_inertial(SubElement(xml, "link", name=joint.child + spare), masses.NOTHING)
        element = SubElement(xml, "joint", name=joint.name + spare, type=kind)
        element.extend([Element("parent", link=parent), Element("child", link=joint.child + spare)])
        element.extend([*origin, Element("axis", xyz=direction)])
        SubElement(element, "limit", {key: repr(float(value)) for key, value in limit.items()})
        SubElement(element, "dynamics", damping=repr(joint.damping))
        parent, origin = joint.child + spare, []
