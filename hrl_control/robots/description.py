"""A robot's description as XML, with its xacro expanded."""

from collections.abc import Mapping
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from hrl_control.core.errors import UserError, about, unknown
from hrl_control.core.resources import package_folder, read_limited

MAX_BYTES = 10_000_000
MAX_DEPTH = 50


def is_xacro(path: Path) -> bool:
    return path.suffix.lower() == ".xacro" or b"<xacro:" in read_limited(path, MAX_BYTES)


def read_description(path: Path, arguments: Mapping[str, str], strict: bool = True) -> Element:
    """If `strict`, an argument that a xacro file does not know is refused."""
    if not path.is_file():
        raise UserError(f"the URDF {path} does not exist; check robot.urdf")
    given = _Arguments(arguments)
    with about(f"{path} is not a valid URDF"):
        try:
            text = read_limited(path, MAX_BYTES).lstrip()
            expands = is_xacro(path)
            robot = ElementTree.fromstring(_expand(path, given) if expands else text)
        except (ElementTree.ParseError, LookupError, ValueError) as error:
            raise UserError(str(error)) from None
        _strip_namespace(robot)
    for name in given.keys() - given.asked if strict and expands else ():
        raise unknown(f"xacro argument of {path.name},", name, given.asked)
    return robot


def _strip_namespace(robot: Element) -> None:
    """urdfdom ignores a default namespace, and ElementTree puts it in front of every tag."""
    namespace, level = robot.tag[: robot.tag.find("}") + 1], [robot]
    for _ in range(MAX_DEPTH):
        for element in level:
            element.tag = element.tag.removeprefix(namespace)
        level = [child for element in level for child in element]
    if level:
        raise UserError(f"it is nested more than {MAX_DEPTH} levels deep")
    if robot.tag != "robot":
        raise UserError(f"its outermost element is <{robot.tag}>, not <robot>")


class _Arguments(dict[str, str]):
    """Notes each argument that xacro declares or reads."""

    def __init__(self, values: Mapping[str, str]) -> None:
        super().__init__(values)
        self.asked: set[str] = set()

    def __contains__(self, name: object) -> bool:
        self.asked.add(str(name))
        return super().__contains__(name)

    def __getitem__(self, name: str) -> str:
        self.asked.add(name)
        return super().__getitem__(name)


def _expand(path: Path, arguments: _Arguments) -> bytes:
    import xacro  # noqa: PLC0415
    from xacro import substitution_args  # noqa: PLC0415

    # Its own $(find) knows only installed packages, and needs ROS.
    substitution_args._eval_find = lambda package: str(package_folder(package, path))
    try:
        return xacro.process_file(str(path.resolve()), mappings=arguments).toxml("utf-8")
    except Exception as error:  # It evaluates the file's expressions, which can raise anything.
        reason = " ".join(str(error).split())
        raise UserError(
            f"xacro: {reason}; give its arguments as NAME:=VALUE, or in robot.xacro_arguments"
        ) from None
