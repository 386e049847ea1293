"""The command line. A command's module is imported only when it runs, so help comes at once."""

import logging
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from hrl_control.errors import UserError, exit_status


def main(arguments: Sequence[str] | None = None) -> int:
    def run() -> int:
        given = build_parser().parse_args(arguments)
        logging.basicConfig(format="%(message)s")
        module = import_module(f"hrl_control.cli.{given.module}")
        return int(getattr(module, given.command)(given))

    return exit_status(run)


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
    up.add_argument("--namespace", default="", help="the nodes' ROS namespace")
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
    _add_set(evaluate)

    tune = command("tune", "tuning", "tune", "list, read or set a running node's parameters")
    tune.add_argument("node", metavar="NODE", help="planner, controller or simulator")
    tune.add_argument("name", nargs="?", metavar="NAME")
    tune.add_argument("value", nargs="?", metavar="VALUE")
    return parser


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}; see '{self.prog} --help'")


def _add_run_options(parser: ArgumentParser) -> None:
    parser.add_argument("task", metavar="TASK", help="a bundled task's name, or a task file")
    parser.add_argument("--out", required=True, metavar="DIR", help="the run's folder")
    parser.add_argument("--seed", type=_seed, metavar="N", help="decides every random number")
    parser.add_argument("--trials", type=_count, metavar="N", help="end with N trials in all")
    parser.add_argument("--resume", action="store_true", help="continue the run in DIR")
    parser.add_argument("--policy", metavar="DIR", help="run what another run has learned")
    _add_set(parser)


def _add_set(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--set",
        type=_assignment,
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="change a value of the task, such as planner.gamma=0.6",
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
