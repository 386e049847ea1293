"""Finding and reading the meshes of a URDF."""

import logging
import re
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np

from hrl_control.core.contract import Vector
from hrl_control.core.errors import UserError
from hrl_control.core.resources import package_folder

MAX_BYTES = 200_000_000
FAITHFUL = 0.0005  # m that a hull may fall short of its mesh. PyBullet pads it by 1 mm.
PACKAGED = re.compile(r"(?:(?:package|model)://+([^/]+)|.*\$\(find(?:-pkg-share)? +(\S+) *\))/(.*)")

logging.getLogger("trimesh").setLevel(logging.CRITICAL)


def find_mesh(name: str, urdf: Path) -> Path:
    """Take a path, file://, package://, model:// or $(find), as any system spells them."""
    plain, urdf = name.strip().replace("\\", "/"), urdf.resolve()
    folders, advice = [urdf.parent], ""
    if match := PACKAGED.fullmatch(plain):
        plain, folders = match[3].lstrip("/"), []
        try:
            folders.append(package_folder(match[1] or match[2], urdf))
        except UserError as error:  # A download often has another name, and no package.xml.
            folders, advice = list(urdf.parents)[:3], f"; {error}"
    else:
        plain = re.sub(r"^file:(//(localhost(?=/))?)?", "", plain)
        folders.append(urdf.parent.parent)  # as from the package's own folder
    for folder in folders:
        for spelling in (plain, unquote(plain)):
            if path := _in_any_case(folder / Path(spelling).expanduser()):
                return path.resolve()
    raise UserError(
        f"{urdf} names the mesh {name}, and {folders[0] / plain} does not exist{advice}"
    )


def _in_any_case(path: Path) -> Path | None:
    """Descriptions from Windows often spell .STL as .stl."""
    if path.exists():
        return path
    folder = _in_any_case(path.parent)
    entries = folder.iterdir() if folder and folder.is_dir() else ()
    found = [each for each in entries if each.name.lower() == path.name.lower()]
    return found[0] if len(found) == 1 else None


def read_parts(path: Path) -> list[Any]:
    """Return each object of the file as a trimesh.Trimesh, in metres."""
    import trimesh  # noqa: PLC0415

    if path.stat().st_size > MAX_BYTES:
        raise UserError(f"the mesh {path} is larger than the limit of {MAX_BYTES} bytes")
    try:
        scene = trimesh.load_scene(path, process=False, split_objects=True, group_material=False)
        parts = [part for part in scene.dump() if len(getattr(part, "faces", ()))]
        for part in parts:
            factor, times, _ = (part.units or "").partition("*")  # as in "0.001 * meters"
            part.apply_scale(float(factor) if times else 1)
    except Exception:  # Its readers fail in any way on a damaged file.
        parts = []
    if not parts or not all(np.isfinite(part.vertices).all() for part in parts):
        raise UserError(f"the mesh {path} cannot be read; export it again as STL, OBJ or DAE")
    return parts


def hulls(path: Path, scale: Vector) -> list[tuple[Vector, np.ndarray]]:
    """Return the corners and the triangles of the convex hull of each object in a mesh."""
    return _hulls(path, path.stat().st_mtime_ns, tuple(scale))


@lru_cache(maxsize=256)
def _hulls(path: Path, _: int, scale: tuple[float, ...]) -> list[tuple[Vector, np.ndarray]]:
    return [_hull(np.asarray(part.vertices) * scale) for part in read_parts(path)]


def _hull(points: Vector) -> tuple[Vector, np.ndarray]:
    """Keep only the corners that matter, since each one costs time in every physics step."""
    from scipy.spatial import ConvexHull, QhullError  # noqa: PLC0415

    try:
        points = points[ConvexHull(points).vertices]
    except QhullError:  # It is flat.
        return _hull(np.vstack([points + offset for offset in FAITHFUL / 10 * np.eye(4, 3)]))
    kept, faithful = np.unique([points.argmin(0), points.argmax(0)]), FAITHFUL
    kept = np.union1d(kept, np.linspace(0, len(points) - 1, 4, dtype=int))
    faithful *= max(np.ptp(points, axis=0).max(), 1)  # or a mesh in the wrong unit takes for ever
    while True:
        hull = ConvexHull(points[kept], qhull_options="QJ")
        heights = hull.equations[:, :3] @ points.T + hull.equations[:, 3:]
        outside = heights.argmax(axis=1)[heights.max(axis=1) > faithful]
        if not np.setdiff1d(outside, kept).size:
            return hull.points, hull.simplices
        kept = np.union1d(kept, outside)
