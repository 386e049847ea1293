"""`hrl new` and `hrl check`."""

from argparse import Namespace
from contextlib import ExitStack
from importlib.util import find_spec

from hrl_control.core.errors import UserError
from hrl_control.core.storage import write_atomically

# ruff: noqa: PLC0415


def new(arguments: Namespace) -> int:
    from hrl_control.preparation.template import reach_task
    from hrl_control.tasks.files import parse_task

    out = arguments.out
    if out.exists():
        raise UserError(f"{out} exists, and may hold your edits; choose another name or delete it")
    text, notes = reach_task(arguments.urdf, dict(arguments.arguments), out)
    joints = parse_task(text).robot.joints
    out.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(out, text)
    print(*notes, f"A reach for {', '.join(joints)} is in {out}.", sep="\n")
    print(f"Try it with: hrl train {out} --out runs/{out.stem}")
    return 0


def check(arguments: Namespace) -> int:
    with ExitStack() as stack:
        visit = None
        if find_spec("rclpy"):  # First of all, so that it finds a robot while the files are read.
            from hrl_control.nodes.clients.visit import Visit

            visit = stack.enter_context(Visit(arguments.namespace))

        from hrl_control.nodes.bringup.controllers_file import (
            controllers_problems,
            description_problems,
        )
        from hrl_control.preparation.collisions import collisions, describe
        from hrl_control.runs.assembly import build_task
        from hrl_control.runs.resolving import open_task
        from hrl_control.subgoals.catalogue import build_space
        from hrl_control.tasks.files import parse_changes, with_changes

        task = build_task(
            with_changes(
                open_task(arguments.task, arguments.trust_code), parse_changes(arguments.set)
            )
        )
        problems, against = description_problems(task), [str(task.robot.urdf.path)]
        if arguments.controllers:
            problems += controllers_problems(task, arguments.controllers, arguments.namespace)
            against.append(str(arguments.controllers))
        found = collisions(task)
        problems += [describe(*each, task.robot.names) for each in found if each[1].certain]
        running = visit.problems(task) if visit and not problems else None
    if problems := problems + (running or []):
        raise UserError("\n  ".join(["the task does not fit its robot:", *problems]))
    size = f"{len(task.robot.names)} joints and {len(build_space(task).targets)} sub-goals"
    print(f"The task, with {size}, fits {' and '.join(against)}.")
    for each in found:
        print(f"No collision was found, but {describe(*each, task.robot.names)}.")
    if not any(link.collisions for link in task.robot.urdf.links.values()):
        print("The URDF has no collision shapes, so no collision can be found.")
    elif not found and task.config.subgoals.grid and task.config.subgoals.moves:
        print("Its postures and moves are free of collisions. The ways between them are unchecked.")
    elif not found:
        print("Its start, its sub-goals and the ways between them are free of collisions.")
    print("No running robot was found." if running is None else "The running robot fits too.")
    return 0
