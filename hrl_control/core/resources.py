"""Finding the task files and robots of packages, and reading users' files and code."""

import os
import re
import runpy
from importlib import import_module
from pathlib import Path
from typing import Any

from hrl_control.core.errors import UserError, unknown

PACKAGE_SCHEME = "package://"


def share_folder() -> Path:
    """Return the checkout, or share/hrl_control of the prefix that the package is in."""
    parents = Path(__file__).resolve().parents
    candidates = [parents[2], *(parent / "share" / "hrl_control" for parent in parents)]
    return next(folder for folder in candidates if (folder / "urdf" / "standup.urdf").exists())


def read_limited(path: Path, max_bytes: int) -> bytes:
    if path.stat().st_size > max_bytes:
        raise UserError(f"larger than the limit of {max_bytes} bytes")
    return path.read_bytes()


def plug_in(name: str) -> Any:
    """Return what `package.module:name` or `file.py:name` names in the user's own code."""
    source, _, attribute = name.rpartition(":")
    if not source or (source.startswith(".") and not source.endswith(".py")):
        raise UserError(f"'{name}' must look like my_module:name or my_file.py:name")
    try:
        names = runpy.run_path(source) if source.endswith(".py") else vars(import_module(source))
    except (ImportError, OSError, SyntaxError, ValueError) as error:
        raise UserError(f"cannot load {source}: {error}") from None
    if attribute not in names:
        raise unknown(f"name in {source},", attribute, (n for n in names if n[0] != "_"))
    return names[attribute]


def locate(name: str, near: Path | None = None) -> Path:
    """Return the path of a file that is named by its path or by a package:// URL."""
    if not name.startswith(PACKAGE_SCHEME):
        return Path(name).expanduser()
    package, _, rest = name.removeprefix(PACKAGE_SCHEME).partition("/")
    return package_folder(package, near) / rest


def package_folder(package: str, near: Path | None) -> Path:
    """Find a ROS package that is installed, or else lies around or beside the file `near`."""
    if package == "hrl_control":
        return share_folder()
    prefixes = filter(None, os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep))
    folders = [Path(prefix) / "share" / package for prefix in prefixes]
    parents = list(near.resolve().parents) if near else []
    folders += [parent if _is_package(parent, package) else parent / package for parent in parents]
    for folder in filter(Path.is_dir, folders):
        return folder
    for parent in parents[:-1][:5]:  # A clone has its repository's name, and may hold several.
        for manifest in (*parent.glob("*/package.xml"), *parent.glob("*/*/package.xml")):
            if _is_package(manifest.parent, package):
                return manifest.parent
    raise UserError(f"the package '{package}' is not found; source the workspace that has it")


def _is_package(folder: Path, name: str) -> bool:
    manifest, tag = folder / "package.xml", rf"<name>\s*{re.escape(name)}\s*</name>".encode()
    return os.access(manifest, os.R_OK) and bool(re.search(tag, manifest.read_bytes()))
