"""A link's shapes for PyBullet. It reads no mesh but those that are written here."""

import logging
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from hrl_control.core.errors import UserError, about
from hrl_control.robots.elements import Link, Shape, read_shape
from hrl_control.robots.meshes import find_mesh, hulls, read_parts
from hrl_control.robots.robot import Robot

DRAWN = (".stl", ".obj", ".dae")
GREY = "0.7 0.7 0.7 1"
RGBA = re.compile(r"(\s*[\d.e-]+){4}\s*")

logger = logging.getLogger(__name__)


class Shapes:
    def __init__(self, robot: Robot, folder: Path) -> None:
        self._urdf, self._folder, self._count = robot.urdf, folder, 0
        self._version = robot.settings.physics_version
        self._colours = {
            each.get("name"): _colour(each) for each in self._urdf.xml.iter("material")
        }
        self._colours |= {e.get("name"): _colour(e) for e in self._urdf.xml.findall("material")}

    def of(self, link: Link, visuals: bool) -> Iterator[Shape]:
        """PyBullet draws the collision shapes of a link that gets no visual."""
        with about(f"link '{link.name}'"):
            yield from map(self._collision, link.collisions)
        for element in link.xml.findall("visual"):
            try:
                shape = read_shape(element)
                path = self._drawable(shape) if shape.filename else None
                yield from list(self._visuals(shape, path)) if visuals else ()
            except UserError as error:
                _warn(f"A visual of '{link.name}' is not drawn: {error}.")

    def _collision(self, shape: Shape) -> Shape:
        if not shape.filename:
            return _with(shape, shape.xml.findall("geometry/*")[0])
        path = find_mesh(shape.filename, self._urdf.path)
        parts, lines, first = hulls(path, shape.size), [], 1
        if self._version == 1:
            (link := self._file(path.suffix)).symlink_to(path)
            mesh = shape.xml.findall("geometry/mesh")[0]
            return _with(shape, Element("mesh", mesh.attrib, filename=link.name))
        for number, (corners, triangles) in enumerate(parts):
            lines.append(f"o part_{number}")
            lines += ["v {!r} {!r} {!r}".format(*corner) for corner in corners.tolist()]
            lines += ["f {} {} {}".format(*triangle) for triangle in (triangles + first).tolist()]
            first += len(corners)
        (file := self._file(".obj")).write_text("\n".join([*lines, ""]))
        return _with(shape, Element("mesh", filename=file.name))

    def _drawable(self, shape: Shape) -> Path:
        if (path := find_mesh(shape.filename, self._urdf.path)).suffix.lower() not in DRAWN:
            raise UserError(f"the mesh {path} is not STL, OBJ or DAE")
        return path

    def _visuals(self, shape: Shape, path: Path | None) -> Iterator[Shape]:
        material = shape.xml.find("material")
        named = (
            "" if material is None else _colour(material) or self._colours.get(material.get("name"))
        )
        if not path:
            yield self._painted(_with(shape, shape.xml.findall("geometry/*")[0]), named or GREY)
        for part in read_parts(path) if path else ():
            part.apply_scale(shape.size).export(file := self._file(".stl"))
            mesh = _with(shape, Element("mesh", filename=file.name))
            yield self._painted(mesh, named or _own_colour(part))

    def _painted(self, shape: Shape, colour: str) -> Shape:
        SubElement(SubElement(shape.xml, "material", name=colour), "color", rgba=colour)
        return shape

    def _file(self, suffix: str) -> Path:
        self._count += 1
        return self._folder / f"mesh_{self._count}{suffix}"


@cache
def _warn(text: str) -> None:
    logger.warning("%s", text)


def _with(shape: Shape, geometry: Element) -> Shape:
    element = Element(shape.xml.tag, {k: v for k, v in shape.xml.items() if k != "name"})
    element.extend(shape.xml.findall("origin"))
    SubElement(element, "geometry").append(geometry)
    return shape._replace(xml=element)


def _colour(material: Element) -> str:
    colours = (each.get("rgba", "") for each in material.findall("color"))
    return next(filter(RGBA.fullmatch, colours), "")


def _own_colour(part: Any) -> str:
    colour = getattr(getattr(part.visual, "material", None), "main_color", None)
    return GREY if colour is None else " ".join(map(str, [*np.divide(colour[:3], 255), 1]))
