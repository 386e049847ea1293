"""Finding a position and an orientation among a table's axes, by their names."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from hrl_control.core.contract import Vector
from hrl_control.core.errors import UserError
from hrl_control.primitives.vocabulary import words

Groups = dict[frozenset[str], list[int]]
"""The axes that differ only in their component, by the words that they share."""

QUATERNION = {"quat", "quaternion"}
ROTATION = {"r", "o", "rot", "ori", "orient", "orientation", "rotation", "angle", "ang"}
EULER = {"euler", "eul", "rpy"}
POSITION = {"p", "t", "pos", "position", "point", "trans", "translation"}
HAND = {"ee", "eef", "tcp", "tool", "hand", "end", "effector", "pose", "field", "transform"}

_GLUED = re.compile(r"(q|p|t|r|o|pos|rot|ori|quat)([xyzw])")


class Orientation(NamedTuple):
    axes: list[int]
    form: str  # "quaternion" in the order x, y, z, w, or else "rpy" or "rotvec"
    repeats: Sequence[int] = ()  # axes that say the same in another form

    def quaternions(self, values: Vector) -> Vector:
        """Convert the rows of its axes, which are in rad."""
        if self.form == "quaternion":
            return values
        if self.form == "rpy":
            return Rotation.from_euler("xyz", values).as_quat()
        return Rotation.from_rotvec(values).as_quat()


def find_orientation(names: list[str], values: Vector, angles: str = "") -> Orientation | None:
    """`angles` says what three angles are: "rpy", "rotvec", or "axes" of their own."""
    quaternions = [
        axes
        for shared, axes in _groups(names, "xyzw").items()
        if shared & (QUATERNION | ROTATION | {"q"}) or _has_unit_length(values[:, axes])
    ]
    triples = [] if angles == "axes" else _triples(names)
    if len(found := quaternions or [triple.axes for triple in triples]) > 1:
        raise UserError(
            f"it has several orientations ({_listed(names, [axes[0] for axes in found])}), and a "
            "skill has one; choose its axes with --columns"
        )
    if quaternions:
        repeats = [axis for triple in triples for axis in triple.axes]
        return Orientation(quaternions[0], "quaternion", repeats)
    if not triples:
        if angles != "axes":
            _refuse_numbered_quaternion(names, values)
        return None
    if not (form := triples[0].form or angles):
        raise UserError(
            f"{_listed(names, found[0])} may be a rotation vector, as on a UR, or Euler angles; "
            "say which with --angles rotvec or --angles rpy, or keep them with --angles axes"
        )
    return Orientation(found[0], form)


def position_names(names: list[str], pose: bool) -> dict[int, str]:
    """Return x, y and z for the axes of the one position, such as pose.position.x."""
    found = [
        axes
        for shared, axes in _groups(names, "xyz").items()
        if not shared & (ROTATION | EULER | QUATERNION | {"q", "rotvec"})
        if pose or shared <= POSITION | HAND or shared & {"position", "point", "translation"}
    ]
    if pose:
        found += [axes for shared, axes in _groups(names, "012").items() if "position" in shared]
    if len(found) != 1 or {name.lower() for name in names} & {"x", "y", "z"}:
        return {}
    return dict(zip(found[0], "xyz", strict=True))


def check_radians(name: str, values: Vector) -> None:
    """Refuse an angle without a unit that can hardly be in rad."""
    if (largest := np.abs(values).max()) > 1.01 * math.tau:
        raise UserError(
            f"'{name}' reaches {largest:g}, which is over a turn in rad; write its unit in the "
            f"header, as '{name} (deg)' or '{name} (rad)'"
        )


def _triples(names: list[str]) -> list[Orientation]:
    """Return each set of three angles. Its form is empty if their names leave that open."""
    vectors, found = _groups(names, "xyz"), []
    owners = [shared - POSITION for shared in vectors if not shared & (ROTATION | EULER)]
    for components, form in ((("roll", "pitch", "yaw"), "rpy"), (("phi", "theta", "psi"), "")):
        for shared, axes in _groups(names, components).items():
            owner = shared - ROTATION - EULER
            # Without a position of their own, hip_roll, hip_pitch and hip_yaw are joints.
            plain = owner <= HAND and (owners or owner or len(names) == 3)
            if plain or owner in owners or shared & (EULER | {"orientation", "rotation"}):
                found.append(Orientation(axes, form))
    whole = _groups(names, "xyzw")
    for shared, axes in vectors.items():
        if "rotvec" in shared or (shared & ROTATION and shared & {"vec", "vector", "axis"}):
            found.append(Orientation(axes, "rotvec"))
        elif shared & (EULER | ROTATION) and shared not in whole:
            found.append(Orientation(axes, "rpy" if shared & EULER else ""))
    return found + [Orientation(a, "rpy") for s, a in _groups(names, "012").items() if "rpy" in s]


def _refuse_numbered_quaternion(names: list[str], values: Vector) -> None:
    """q0 to q3 are joints, unless they have a length of 1 and stand beside a position."""
    for shared, axes in (_groups(names, "0123") | _groups(names, "1234")).items():
        beside = _groups(names, "xyz") and _has_unit_length(values[:, axes])
        if beside or shared & (QUATERNION | {"orientation"}):
            raise UserError(
                f"{_listed(names, axes)} look like a quaternion, whose w may be first or last; "
                "name them with --quaternion X,Y,Z,W, or keep them with --angles axes"
            )


def _groups(names: list[str], components: Sequence[str]) -> Groups:
    wanted, found = list(components), defaultdict[frozenset[str], dict[str, int]](dict)
    for axis, name in enumerate(names):
        parts = [part for word in words(name) for part in _unglued(word)]
        if component := next((part for part in reversed(parts) if part in wanted), None):
            parts.remove(component)
            found[frozenset(parts)][component] = axis
    return {
        shared: [axes[component] for component in wanted]
        for shared, axes in found.items()
        if len(axes) == len(wanted)
    }


def _unglued(word: str) -> Sequence[str]:
    word = {"qi": "qx", "qj": "qy", "qk": "qz"}.get(word, word)
    return glued.groups() if (glued := _GLUED.fullmatch(word)) else [word]


def _has_unit_length(values: Vector) -> bool:
    lengths = np.linalg.norm(values, axis=1)
    return not (np.abs(lengths - 1) > 0.01).any()


def _listed(names: list[str], axes: list[int]) -> str:
    return ", ".join(names[axis] for axis in axes)
