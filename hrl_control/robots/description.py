"""A robot's description as XML: expanding xacro, and making it fit for PyBullet."""

import copy
import logging
from collections.abc import Mapping
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from hrl_control.errors import UserError
from hrl_control.resources import locate, package_folder, read_limited

MAX_BYTES = 10_000_000
STAND_IN_MASS, STAND_IN_INERTIA = 0.1, 0.001  # kg and kg m², for a link that states none

logger = logging.getLogger(__name__)


def read_description(path: Path, arguments: Mapping[str, str]) -> Element:
    if not path.is_file():
        raise UserError(f"the URDF {path} does not exist; check robot.urdf")
    try:
        text = read_limited(path, MAX_BYTES)
        if path.suffix == ".xacro" or b"<xacro:" in text:
            text = _expand(path, arguments)
        return ElementTree.fromstring(text)
    except (ElementTree.ParseError, UserError) as error:
        raise UserError(f"{path} is not a valid URDF: {error}") from None


def for_simulation(description: Element, path: Path) -> Element:
    """Return a copy whose meshes have absolute paths, and whose links all have an inertia."""
    robot = copy.deepcopy(description)
    for link in robot.findall("link"):
        for part in link.findall("visual") + link.findall("collision"):
            if (mesh := part.find("geometry/mesh")) is None:
                continue
            try:
                mesh.set("filename", str(_mesh(mesh.get("filename", ""), path)))
            except UserError as error:
                if part.tag == "collision":
                    raise
                logger.warning("Not drawn: %s.", error)
                link.remove(part)

    for limit in robot.findall("joint[@type='continuous']/limit"):
        limit.attrib |= {"lower": "0", "upper": "-1"}  # PyBullet would obey any others.

    moved = {
        child.get("link")
        for joint in robot.findall("joint")
        if joint.get("type") != "fixed"
        for child in joint.findall("child")
    }
    for link in robot.findall("link"):
        if link.find("inertial") is None:
            # A mere frame, such as a tool centre point, stays massless.
            solid = link.get("name") in moved or link.find("collision") is not None
            inertial, moment = SubElement(link, "inertial"), str(STAND_IN_INERTIA * solid)
            SubElement(inertial, "mass", value=str(STAND_IN_MASS * solid))
            moments = dict.fromkeys(("ixx", "iyy", "izz"), moment)
            SubElement(inertial, "inertia", moments, ixy="0", ixz="0", iyz="0")
    return robot


def _mesh(name: str, urdf: Path) -> Path:
    path = urdf.parent / locate(name.removeprefix("file://"), near=urdf)
    if not path.is_file():
        raise UserError(f"{urdf} names the mesh {name}, and {path} does not exist")
    return path.resolve()


def _expand(path: Path, arguments: Mapping[str, str]) -> bytes:
    import xacro  # noqa: PLC0415
    from xacro import substitution_args  # noqa: PLC0415

    # Its own $(find) knows only installed packages, and needs ROS.
    substitution_args._eval_find = lambda package: str(package_folder(package, path))
    try:
        return xacro.process_file(str(path), mappings=dict(arguments)).toxml("utf-8")
    except Exception as error:  # It evaluates the file's expressions, which can raise anything.
        reason = " ".join(str(error).split())
        raise UserError(f"xacro: {reason}; arguments go in robot.xacro_arguments") from None
