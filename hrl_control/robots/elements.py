"""The links and joints of a URDF, each checked as it is read."""

import math
from dataclasses import dataclass
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from hrl_control.core.contract import Vector
from hrl_control.core.errors import UserError, about, unknown

MOVABLE = ("revolute", "continuous", "prismatic")
JOINT_TYPES = (*MOVABLE, "fixed", "floating", "planar")
MAX_NAME = 200
SIZES = {
    "box": {"size": 3},
    "sphere": {"radius": 1},
    "cylinder": {"radius": 1, "length": 1},
    "capsule": {"radius": 1, "length": 1},
    "mesh": {},
}
MOMENTS = (("ixx", "ixy", "ixz"), ("ixy", "iyy", "iyz"), ("ixz", "iyz", "izz"))


class Shape(NamedTuple):
    kind: str
    size: Vector  # in the order of `SIZES`; a mesh's scale
    filename: str
    origin: Vector  # 4 x 4, in the link's frame
    xml: Element


class Inertial(NamedTuple):
    mass: float
    centre: Vector
    inertia: Vector  # 3 x 3, about the centre and along the link's axes


@dataclass(frozen=True)
class Link:
    name: str
    inertial: Inertial | None
    collisions: list[Shape]
    xml: Element

    @property
    def mass(self) -> float:
        return self.inertial.mass if self.inertial else 0.0

    @property
    def mass_centre(self) -> Vector:
        return self.inertial.centre if self.inertial else np.zeros(3)

    @property
    def contacts(self) -> list[tuple[Vector, float]]:
        """The centre and the radius of its collision spheres and box corners."""
        points = []
        for kind, size, _, origin, _ in self.collisions:
            if kind == "sphere":
                points.append((origin[:3, 3], float(size[0])))
            elif kind == "box":
                corners = (np.array(list(np.ndindex(2, 2, 2))) - 0.5) * size
                points += [(origin[:3] @ [*corner, 1], 0.0) for corner in corners]
        return points


@dataclass(frozen=True)
class Joint:
    """A speed or an effort that the file lacks is 0."""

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
    soft: tuple[float, float]  # the range that <safety_controller> leaves
    damping: float
    friction: float
    mimic: tuple[str, float, float] | None  # the joint that it follows, a factor and an offset
    xml: Element

    @property
    def locked(self) -> bool:
        return self.type in MOVABLE and self.lower == self.upper

    @property
    def length(self) -> float:
        """The farthest that its child's origin gets from its parent's."""
        travel = max(abs(self.lower), abs(self.upper)) if self.type == "prismatic" else 0
        return float(np.linalg.norm(self.origin[:3, 3])) + travel


def read_link(element: Element) -> Link:
    with about(f"link '{(name := _name(element))}'"):
        shapes = list(map(read_shape, element.findall("collision")))
        inertial = element.find("inertial")
        return Link(name, None if inertial is None else _inertial(inertial), shapes, element)


def read_shape(element: Element) -> Shape:
    """Read a <collision> or a <visual>."""
    if (geometry := element.find("geometry/*")) is None:
        raise UserError(f"a <{element.tag}> has no shape in its <geometry>")
    if geometry.tag not in SIZES:
        raise unknown("shape", geometry.tag, SIZES)
    if geometry.tag == "mesh":
        size, filename = _numbers(geometry, "scale", 3, "1 1 1"), _text(geometry, "filename")
    else:
        parts = [_numbers(geometry, *each) for each in SIZES[geometry.tag].items()]
        if (size := np.concatenate(parts)).min() < 0:
            raise UserError(f"its <{geometry.tag}> has a negative size")
        filename = ""
    return Shape(geometry.tag, size, filename, _origin(element), element)


def read_joint(element: Element) -> Joint:
    with about(f"joint '{(name := _name(element))}'"):
        if (kind := _text(element, "type")) not in JOINT_TYPES:
            raise unknown("type", kind, JOINT_TYPES)
        bounded, turns = kind in ("revolute", "prismatic"), kind not in ("fixed", "floating")
        limit = _child(element, "limit", required=bounded)
        dynamics, safety = _child(element, "dynamics"), _child(element, "safety_controller")
        axis = _numbers(_child(element, "axis"), "xyz", 3, "1 0 0") if turns else np.eye(3)[0]
        if not np.linalg.norm(axis):
            raise UserError("its <axis> is 0 0 0")
        lower, upper = (_limit(limit, side, 0) for side in ("lower", "upper"))
        soft = _limit(safety, "soft_lower_limit", -math.inf), _limit(safety, "soft_upper_limit")
        return Joint(
            name=name,
            type=kind,
            parent=_text(_child(element, "parent", required=True), "link"),
            child=_text(_child(element, "child", required=True), "link"),
            origin=_origin(element),
            axis=axis / np.linalg.norm(axis),
            lower=lower if bounded else -math.inf,
            upper=upper if bounded else math.inf,
            velocity=_amount(limit, "velocity"),
            effort=_amount(limit, "effort"),
            # Exporters write 0 and 0 where there is no soft limit.
            soft=soft if bounded and soft[0] < soft[1] else (-math.inf, math.inf),
            damping=_amount(dynamics, "damping"),
            friction=_amount(dynamics, "friction"),
            mimic=_mimic(element) if kind in MOVABLE else None,
            xml=element,
        )


def _name(element: Element) -> str:
    if len(name := _text(element, "name")) > MAX_NAME:
        raise UserError(f"the name '{name[:40]}…' has more than {MAX_NAME} characters")
    return name


def _child(element: Element, tag: str, required: bool = False) -> Element:
    if (child := element.find(tag)) is None and required:
        raise UserError(f"its <{element.tag}> needs a <{tag}>")
    return Element(tag) if child is None else child


def _text(element: Element, key: str, default: str = "") -> str:
    if not (text := element.get(key) or default):
        raise UserError(f"a <{element.tag}> needs the attribute '{key}'")
    return text


def _numbers(element: Element, key: str, count: int = 1, default: str = "") -> Vector:
    text = _text(element, key, default)
    try:
        values = np.array(text.split(), dtype=float)
    except ValueError:
        values = np.empty(0)
    endless = element.tag in ("limit", "safety_controller")
    if len(values) != count or np.isnan(values).any() or (np.isinf(values).any() and not endless):
        wanted = "a number" if count == 1 else f"{count} numbers between blanks"
        raise UserError(f"'{key}' of its <{element.tag}> must be {wanted}, not '{text[:60]}'")
    return values


def _limit(element: Element, key: str, default: float = math.inf) -> float:
    return float(_numbers(element, key, 1, str(default))[0])


def _amount(element: Element, key: str) -> float:
    """Vendors write -1 or inf where they know none."""
    return value if 1e-9 < (value := _limit(element, key, 0)) < math.inf else 0.0


def _origin(element: Element) -> Vector:
    origin = _child(element, "origin")
    angles, (x, y, z) = (_numbers(origin, key, 3, "0 0 0") for key in ("rpy", "xyz"))
    (cr, cp, cy), (sr, sp, sy) = np.cos(angles), np.sin(angles)
    return np.array(
        [
            [cy * cp, cy * sp * sr - sy * cr, cy * sp * cr + sy * sr, x],
            [sy * cp, sy * sp * sr + cy * cr, sy * sp * cr - cy * sr, y],
            [-sp, cp * sr, cp * cr, z],
            [0, 0, 0, 1],
        ]
    )


def _inertial(element: Element) -> Inertial:
    mass = float(_numbers(_child(element, "mass", required=True), "value")[0])
    if mass < 0:
        raise UserError(f"its mass is {mass:g}")
    inertia, frame = _child(element, "inertia", required=True), _origin(element)
    tensor = np.array([[_limit(inertia, key, 0) for key in row] for row in MOMENTS])
    return Inertial(mass, frame[:3, 3], frame[:3, :3] @ tensor @ frame[:3, :3].T)


def _mimic(element: Element) -> tuple[str, float, float] | None:
    if (mimic := element.find("mimic")) is None:
        return None
    return _text(mimic, "joint"), _limit(mimic, "multiplier", 1), _limit(mimic, "offset", 0)
