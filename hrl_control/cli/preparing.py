"""`hrl new` and `hrl check`."""

from argparse import Namespace
from importlib.util import find_spec

from hrl_control.errors import UserError
from hrl_control.nodes.checking import controllers_problems, description_problems
from hrl_control.robots.description import for_simulation
from hrl_control.storage import write_atomically
from hrl_control.tasks.catalogue import build_task
from hrl_control.tasks.files import parse_changes, read_task, with_changes
from hrl_control.tasks.task import Task
from hrl_control.tasks.template import reach_task


def new(arguments: Namespace) -> int:
    out = arguments.out
    if out.exists():
        raise UserError(f"{out} exists, and may hold your edits; choose another name or delete it")
    text = reach_task(arguments.urdf, dict(arguments.arguments), out)
    out.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(out, text)
    try:
        task = _loaded(str(out), [])
    except UserError:
        out.unlink()
        raise
    print(f"A reach for {', '.join(task.robot.names)} is in {out}.")
    print(f"Try it with: hrl train {out} --out runs/{out.stem}")
    return 0


def check(arguments: Namespace) -> int:
    task = _loaded(arguments.task, arguments.set)
    problems, against = description_problems(task), [str(task.robot.urdf.path)]
    if arguments.controllers:
        problems += controllers_problems(task, arguments.controllers)
        against.append(str(arguments.controllers))
    running = None
    if find_spec("rclpy") and not problems:
        from hrl_control.nodes.inspection import graph_problems  # noqa: PLC0415

        running = graph_problems(task, arguments.namespace)
    if problems := problems + (running or []):
        raise UserError("\n  ".join(["the task does not fit its robot:", *problems]))
    size = f"{len(task.robot.names)} joints and {task.subgoal_count} sub-goals"
    print(f"The task, with {size}, fits {' and '.join(against)}.")
    print("No running robot was found." if running is None else "The running robot fits too.")
    return 0


def _loaded(name: str, changes: list[tuple[str, str]]) -> Task:
    task = build_task(with_changes(read_task(name), parse_changes(changes)))
    for_simulation(task.robot.urdf.xml, task.robot.urdf.path)  # finds the meshes
    return task
