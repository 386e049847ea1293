"""The command line. A command's module is imported only when it runs, so help comes at once."""

import logging
import math
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from hrl_control.core.errors import UserError, exit_status

OPERATIONS = [
    ("start", "hrl/start", "let a run on hardware move the robot"),
    ("pause", "hrl/pause", "stop the robot, until the next start"),
    ("stop", "hrl/stop", "stop the robot, and end the run"),
    ("next", "hrl/next_trial", "say that the robot is ready for its next trial"),
]


def main(arguments: Sequence[str] | None = None) -> int:
    def run() -> int:
        given = _parse(arguments)
        logging.basicConfig(format="%(message)s")
        module = import_module(f"hrl_control.cli.{given.module}")
        return int(getattr(module, given.command)(given))

    return exit_status(run)


def _parse(arguments: Sequence[str] | None) -> Namespace:
    """Before Python 3.13, argparse leaves over a xacro argument that follows an option."""
    parser = build_parser()
    given, rest = parser.parse_known_args(arguments)
    if given.command == "new" and all(":=" in word for word in rest):
        given.arguments += map(_xacro_argument, rest)
        return given
    return parser.parse_args(arguments)


def build_parser() -> ArgumentParser:
    parser = _Parser(prog="hrl", description="Make a robot learn a multi-step movement.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, module: str, function: str, text: str) -> Any:
        sub = commands.add_parser(name, help=text, description=text)
        sub.set_defaults(module=module, command=function)
        return sub

    _add_run_options(command("train", "learning", "train", "learn in one process, without ROS"))

    up = command("up", "learning", "up", "learn as ROS 2 nodes, and record a bag")
    _add_run_options(up)
    up.add_argument("--realtime", action="store_true", help="simulate in real time")
    up.add_argument("--gui", action="store_true", help="show PyBullet's window")
    up.add_argument(
        "--hardware",
        choices=("simulator", "robot"),
        default="simulator",
        help="robot: your own running controller_manager",
    )
    _add_namespace(up)
    up.add_argument("--no-record", dest="record", action="store_false", help="record no bag")
    up.add_argument("--network", action="store_true", help="allow discovery beyond this machine")

    evaluate = command("eval", "evaluating", "evaluate", "run a learned policy without exploration")
    evaluate.add_argument("run", type=Path, metavar="DIR", help="a run's folder")
    evaluate.add_argument("--episodes", type=_count, default=20, metavar="N", help="default: 20")
    evaluate.add_argument("--seed", type=_seed, default=0, metavar="N", help="of the disturbances")
    evaluate.add_argument(
        "--perturb", action="store_true", help="vary masses, friction and delay, and add noise"
    )
    evaluate.add_argument("--json", action="store_true", help="print the result as JSON")
    evaluate.add_argument("--animation", type=Path, metavar="GIF", help="draw the first episode")
    _add_trust(evaluate)
    _add_set(evaluate)

    report = command("report", "reporting", "report", "show why runs did or did not learn")
    report.add_argument("runs", type=Path, nargs="+", metavar="DIR_OR_BAG", help="runs to overlay")
    report.add_argument("--out", type=Path, metavar="HTML", help="the page to write")
    report.add_argument("--csv", type=Path, metavar="DIR", help="write the tables to a new folder")
    report.add_argument("--topic", default="", help="a bag's joint state topic, if it has several")

    tune = command("tune", "tuning", "tune", "list, read or set a running node's parameters")
    tune.add_argument("node", metavar="NODE", help="planner, controller, dmp_executor or simulator")
    tune.add_argument("name", nargs="?", metavar="NAME")
    tune.add_argument("value", nargs="?", metavar="VALUE")

    _add_sweep_options(command("sweep", "sweeping", "sweep", "compare many runs, on all cores"))

    for name, service, text in OPERATIONS:
        operation = command(name, "tuning", "operate", text)
        operation.set_defaults(service=service)
        _add_namespace(operation)

    new = command("new", "preparing", "new", "write a first task file for your robot")
    new.add_argument("urdf", metavar="URDF", help="a URDF or xacro file")
    new.add_argument(
        "arguments", type=_xacro_argument, nargs="*", metavar="NAME:=VALUE", help="for xacro"
    )
    new.add_argument(
        "--out", type=Path, required=True, metavar="TASKFILE", help="the file to write"
    )

    check = command("check", "preparing", "check", "check a task against its robot; nothing moves")
    check.add_argument("task", metavar="TASK", help="a bundled task's name, or a task file")
    check.add_argument("--controllers", type=Path, metavar="YAML", help="a controllers file")
    _add_namespace(check)
    _add_trust(check)
    _add_set(check)

    _add_teach_options(command("teach", "teaching", "teach", "fit a skill to demonstrations"))
    _add_rollout_options(command("rollout", "teaching", "rollout", "write a skill's movement"))

    internal = commands.add_parser("for-launch")  # Without a help text, it is not listed.
    internal.set_defaults(module="for_launch", command="answer")
    internal.add_argument("question", choices=("arguments", "nodes"))
    internal.add_argument("words", nargs="+")
    return parser


class _Parser(ArgumentParser):
    def _parse_optional(self, word: str) -> Any:
        """Take -0.5,1 for a value. argparse does so only for a single negative number."""
        return None if re.match(r"-\.?\d", word) else super()._parse_optional(word)

    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}; see '{self.prog} --help'")


def _add_run_options(parser: ArgumentParser) -> None:
    parser.add_argument("task", metavar="TASK", help="a bundled task's name, or a task file")
    parser.add_argument("--out", required=True, metavar="DIR", help="the run's folder")
    parser.add_argument("--seed", type=_seed, metavar="N", help="decides every random number")
    parser.add_argument("--trials", type=_count, metavar="N", help="end with N trials in all")
    _add_budget(parser)
    parser.add_argument("--resume", action="store_true", help="continue the run in DIR")
    parser.add_argument("--policy", metavar="DIR", help="run what another run has learned")
    parser.add_argument("--keep-learning", action="store_true", help="and go on learning from it")
    _add_trust(parser)
    _add_set(parser)


def _add_sweep_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("task", metavar="TASK", help="a bundled task's name, or a task file")
    add("--out", type=Path, required=True, metavar="DIR", help="runs that are in it are kept")
    add("--seeds", type=_count, required=True, metavar="N", help="runs of each combination")
    add("--seed", type=_seed, metavar="N", help="the first seed")
    add("--trials", type=_count, metavar="N", help="of each run; default: by the task's rule")
    _add_budget(parser)
    add("--episodes", type=_count, metavar="N", help="evaluate each run afterwards")
    add("--perturb", action="store_true", help="evaluate under disturbances")
    add("--scheduler", default="", metavar="ADDRESS", help="run on this Dask cluster")
    _add_trust(parser)
    _add_set(parser, "KEY=V1,V2", "values to combine, such as planner.gamma=0.4,0.6")


def _add_teach_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("demonstrations", type=Path, nargs="+", metavar="DEMO", help="a table or a rosbag2")
    add("--out", type=Path, required=True, metavar="SKILL", help="the file to write")
    add("--weights", type=_count, default=30, metavar="N", help="for each axis; default: 30")
    add("--columns", "--joints", type=_names, default=[], metavar="A,B", help="default: positions")
    add("--time", default="", metavar="COLUMN", help="a table's time column")
    add("--rate", type=float, metavar="HZ", help="the rows a second of a table without times")
    add("--topic", default="", help="a bag's joint state topic, if it has several")
    add("--from", dest="begin", type=float, default=0, metavar="S", help="skip the first S seconds")
    add("--to", dest="end", type=float, default=math.inf, metavar="S", help="stop S seconds in")
    add("--trim", action="store_true", help="drop the idle time at both ends")
    add("--quaternion", type=_names, default=[], metavar="X,Y,Z,W", help="default: found by name")
    add("--angles", choices=("rpy", "rotvec", "axes"), default="", help="what rx,ry,rz are")
    add("--rhythmic", action="store_true", help="the demonstration is one cycle of a rhythm")
    add("--period", type=float, metavar="S", help="the demonstration is a rhythm of this period")
    add("--plot", type=Path, metavar="PNG", help="draw the demonstrations and the fit")


def _add_rollout_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("skill", type=Path, metavar="SKILL", help="a file from 'hrl teach'")
    add("--out", type=Path, required=True, metavar="CSV", help="the file to write")
    add("--start", type=_numbers, metavar="V,V", help="one value an axis; default: as taught")
    add("--goal", type=_numbers, metavar="V,V", help="a rhythm's goal is its centre")
    add("--duration", type=float, metavar="S", help="a rhythm's duration is its period")
    add("--rate", type=float, default=100, metavar="HZ", help="rows a second; default: 100")
    add("--cycles", type=_count, metavar="N", help="of a rhythm; default: 1")


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def _numbers(text: str) -> list[float]:
    try:
        return list(map(float, text.split(",")))
    except ValueError:
        raise ArgumentTypeError(f"'{text}' must look like 0.5,-1") from None


def _add_budget(parser: ArgumentParser) -> None:
    text = "learn until M minutes of robot time are used"
    parser.add_argument("--robot-minutes", type=_minutes, default=0.0, metavar="M", help=text)


def _minutes(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise ArgumentTypeError(f"'{text}' must be a number above 0, such as 10 or 0.5")


def _add_trust(parser: ArgumentParser) -> None:
    parser.add_argument("--trust-code", action="store_true", help="run the code that a run brings")


def _add_namespace(parser: ArgumentParser) -> None:
    parser.add_argument("--namespace", default="", help="the nodes' ROS namespace")


def _xacro_argument(text: str) -> tuple[str, str]:
    name, equals, value = text.partition(":=")
    if not equals:
        raise ArgumentTypeError(f"'{text}' must look like prefix:=left_")
    return name, value


def _add_set(parser: ArgumentParser, form: str = "KEY=VALUE", text: str = "") -> None:
    parser.add_argument(
        "--set",
        type=_assignment,
        action="append",
        default=[],
        metavar=form,
        help=text or "change a value of the task, such as planner.gamma=0.6",
    )


def _assignment(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals or not key.strip():
        raise ArgumentTypeError(f"'{text}' must look like planner.gamma=0.6")
    return key.strip(), value


def _seed(text: str, least: int = 0) -> int:
    if not text.isdecimal() or int(text) < least:
        raise ArgumentTypeError(f"'{text}' must be a whole number of at least {least}")
    return int(text)


def _count(text: str) -> int:
    return _seed(text, least=1)
