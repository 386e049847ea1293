"""The copies that make a run's folder complete: its robot, its skills and its user's code.

Each has a folder that is named by its content, so a copy never changes once it is made.
"""

import ast
import copy
import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

from hrl_control.core.errors import UserError
from hrl_control.core.resources import locate
from hrl_control.core.storage import write_atomically
from hrl_control.robots.meshes import MAX_BYTES, find_mesh
from hrl_control.robots.robot import read_urdf
from hrl_control.robots.urdf import Urdf
from hrl_control.tasks.files import CODE, files_of, with_files
from hrl_control.tasks.settings import Config

INPUTS = "inputs"

type Files = Mapping[str, bytes]
"""Contents by relative path. The first is the one that a key names."""


def digest(files: Files) -> str:
    hashes = sorted((name, hashlib.sha256(data).hexdigest()) for name, data in files.items())
    return hashlib.sha256(repr(hashes).encode()).hexdigest()[:32]


def gather(config: Config, urdf: Urdf) -> dict[str, Files]:
    """Return all that each key with a file needs."""
    return {
        key: _robot(urdf) if key == "robot.urdf" else file_of(key, locate(name))
        for key, name in files_of(config).items()
    }


def file_of(key: str, path: Path) -> Files:
    if key in CODE:
        return _code(path)
    if key == "simulator.model":
        return _model(path)
    return {f"skill{path.suffix.lower()}": path.read_bytes()}


def kept(config: Config, gathered: Mapping[str, Files]) -> Config:
    """Return the configuration that names the copies, from the run's folder."""
    copies = {
        key: f"{INPUTS}/{digest(files)}/{next(iter(files))}" for key, files in gathered.items()
    }
    return with_files(config, copies)


def outdated(config: Config, given: Config) -> set[str]:
    """Return the keys for which `config` has a copy that differs from the file of `given`."""
    keys, copies = set(), {key: Path(name).parent for key, name in files_of(config).items()}
    for key, name in files_of(given).items():
        if key in copies and copies[key].parent.name == INPUTS != Path(name).parent.parent.name:
            with suppress(UserError, OSError, SyntaxError):  # The run does not need that file.
                path = locate(name)
                files = (
                    _robot(read_urdf(given.robot)) if key == "robot.urdf" else file_of(key, path)
                )
                keys |= {key} if digest(files) != copies[key].name else set()
    return keys


def keep(run: Path, gathered: Mapping[str, Files]) -> None:
    for files in gathered.values():
        folder = run / INPUTS / digest(files)
        for name, data in files.items():
            if not (path := folder / name).exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(path, data)


def _robot(urdf: Urdf) -> Files:
    """The URDF is expanded. A mesh that is only a visual can be large, and stays where it is."""
    xml, copies = copy.deepcopy(urdf.xml), dict[Path, str]()
    for mesh in xml.findall("link/collision/geometry/mesh"):
        path = find_mesh(mesh.attrib["filename"], urdf.path)
        mesh.set("filename", copies.setdefault(path, f"mesh_{len(copies)}{path.suffix.lower()}"))
    for mesh in xml.findall("link/visual/geometry/mesh"):
        with suppress(UserError):
            path = find_mesh(mesh.get("filename", ""), urdf.path)
            mesh.set("filename", copies.get(path, path.as_uri()))
    ElementTree.indent(xml)
    text = ElementTree.tostring(xml, "utf-8")
    return {"robot.urdf": text} | {name: path.read_bytes() for path, name in copies.items()}


def _model(path: Path) -> Files:
    """Return an MJCF and the files that it includes or names, arranged as they are."""
    paths, folders = [path := path.resolve()], {Path()}
    names: list[tuple[Path, str]] = []
    for source in paths:
        try:
            elements = list(ElementTree.parse(source).iter())
        except ElementTree.ParseError as error:
            raise UserError(f"simulator.model {source} is no valid MJCF: {error}") from None
        for element in elements:
            for key, value in element.items():
                if key in ("assetdir", "meshdir", "texturedir"):
                    folders.add(Path(value))
                elif key == "file" and element.tag in ("include", "model"):
                    found = ((each.parent / value).resolve() for each in (path, source))
                    paths += [each for each in found if each.is_file() and each not in paths][:1]
                elif key.startswith("file"):
                    names += [(path.parent, value), (source.parent, value)]
    assets = (
        (home / folder / name).resolve() for home, name in names for folder in sorted(folders)
    )
    paths += filter(Path.is_file, assets)
    top = os.path.commonpath([each.parent for each in paths])
    return {str(each.relative_to(top)): each.read_bytes() for each in dict.fromkeys(paths)}


def _code(path: Path) -> Files:
    """Return a Python file, and those beside it that it imports or names in a string."""
    files, names = {}, [path.name]
    for name in names:
        files[name] = source = (path.parent / name).read_bytes()
        for node in ast.walk(ast.parse(source)) if name.endswith(".py") else ():
            names += [
                other
                for other in _named_by(node)
                if other not in names and _is_beside(other, path.parent)
            ]
    return files


def _named_by(node: ast.AST) -> list[str]:
    match node:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.Import(names=modules):
            return [f"{each.name}.py" for each in modules]
        case ast.ImportFrom(module=str(module)):
            return [f"{module}.py"]
    return []


def _is_beside(name: str, folder: Path) -> bool:
    with suppress(OSError, ValueError):
        path = folder / name
        inside = not Path(name).is_absolute() and ".." not in Path(name).parts
        return inside and path.is_file() and path.stat().st_size <= MAX_BYTES
    return False
