"""Finding the task files and robots that ship with the package, and reading users' files."""

from pathlib import Path

from hrl_control.errors import UserError

PACKAGE_URL = "package://hrl_control/"


def share_folder() -> Path:
    """Return the checkout, or share/hrl_control of the prefix that the package is in."""
    parents = Path(__file__).resolve().parents
    candidates = [parents[1], *(parent / "share" / "hrl_control" for parent in parents)]
    return next(folder for folder in candidates if (folder / "urdf" / "standup.urdf").exists())


def read_limited(path: Path, max_bytes: int) -> bytes:
    if path.stat().st_size > max_bytes:
        raise UserError(f"larger than the limit of {max_bytes} bytes")
    return path.read_bytes()


def locate(name: str) -> Path:
    """Return the path of a file that is named by path or by a URL into this package."""
    if name.startswith(PACKAGE_URL):
        return share_folder() / name.removeprefix(PACKAGE_URL)
    return Path(name).expanduser()
