"""A task's moves: which primitive each runs, and which may follow which."""

from typing import NamedTuple

from hrl_control.core.contract import Vector
from hrl_control.core.errors import UserError, about, unknown
from hrl_control.core.resources import locate
from hrl_control.primitives.api import DMP, PoseDMP, load
from hrl_control.primitives.fitting import fit
from hrl_control.primitives.from_table import read_table
from hrl_control.robots.robot import Robot
from hrl_control.tasks.settings import MoveSettings

HAND_AXES = ("x", "y", "z")
APART = 100  # cells between the states after different moves, which so share no experience


class Move(NamedTuple):
    name: str
    skill: str  # the name of the first move with the same file
    dmp: DMP
    joints: list[int]  # that the primitive's axes drive; none if it moves the hand
    orientation: Vector | None  # at the start of a pose primitive
    after: list[int]  # the moves that it may follow; -1 is the start
    settings: MoveSettings


def read_moves(given: dict[str, MoveSettings], robot: Robot) -> list[Move]:
    names, skills, moves = list(given), dict[str, str](), []
    for number, (name, settings) in enumerate(given.items()):
        with about(f"subgoals.moves.{name}"):
            for other in set(settings.after or ()) - set(names[:number]):
                raise unknown("earlier move", other, names[:number])
            after = (
                [number - 1] if settings.after is None else list(map(names.index, settings.after))
            )
            if settings.grip != "keep" and not robot.fingers.any():
                raise UserError("grip needs finger joints; name them in robot.gripper")
            skill = skills.setdefault(settings.skill, name)
            moves.append(Move(name, skill, *_primitive(settings, robot), after or [-1], settings))
    return moves


def _primitive(settings: MoveSettings, robot: Robot) -> tuple[DMP, list[int], Vector | None]:
    path = locate(settings.skill)
    if not path.is_file():
        raise UserError(f"the skill {path} does not exist; make it with 'hrl teach'")
    if path.suffix.lower() in (".csv", ".tsv", ".txt"):
        with about(path):
            primitive = fit(read_table(path))
    else:
        primitive = load(path)
    if not isinstance(primitive, DMP | PoseDMP):
        raise UserError(f"{path} is a rhythm, and a move must end; teach it without --rhythmic")

    axes = primitive.names[:-4] if isinstance(primitive, PoseDMP) else primitive.names
    if tuple(name.lower() for name in axes) == HAND_AXES and not set(axes) <= set(robot.names):
        if not robot.settings.hand_link:
            raise UserError(f"{path} moves a hand; name its link in robot.hand_link")
        if isinstance(primitive, PoseDMP):
            return primitive.dmp, [], primitive.start[-4:]
        return primitive, [], None
    for name in set(primitive.names) - set(robot.names):
        raise UserError(f"{unknown(f'joint in {path},', name, robot.names)}, or teach x, y and z")
    assert isinstance(primitive, DMP)
    return primitive, [robot.names.index(name) for name in primitive.names], None
