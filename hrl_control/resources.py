"""Finding the task files and robots that ship with the package."""

from pathlib import Path

PACKAGE_URL = "package://hrl_control/"


def share_folder() -> Path:
    """Return the checkout, or share/hrl_control of the prefix that the package is in."""
    parents = Path(__file__).resolve().parents
    candidates = [parents[1], *(parent / "share" / "hrl_control" for parent in parents)]
    return next(folder for folder in candidates if (folder / "urdf" / "standup.urdf").exists())


def locate(name: str) -> Path:
    """Return the path of a file that is named by path or by a URL into this package."""
    if name.startswith(PACKAGE_URL):
        return share_folder() / name.removeprefix(PACKAGE_URL)
    return Path(name).expanduser()
