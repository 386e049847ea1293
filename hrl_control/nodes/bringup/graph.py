"""The nodes of a run, without ros2 launch."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from hrl_control.core.errors import UserError
from hrl_control.nodes.base import TaskNode
from hrl_control.nodes.bringup.context import ros
from hrl_control.nodes.bringup.launching import own_nodes
from hrl_control.nodes.bringup.roster import rejoining
from hrl_control.nodes.planner import PlannerNode
from hrl_control.nodes.process import spin, started
from hrl_control.nodes.recorder import RecorderNode
from hrl_control.nodes.simulator import SimulatorNode
from hrl_control.nodes.skill import SkillNode
from hrl_control.runs.history import History
from hrl_control.runs.options import RunOptions
from hrl_control.tasks.task import Task


def run_graph(
    task: Task,
    options: RunOptions,
    on_trial: Callable[[History], None],
    stop: Callable[[], bool],
    namespace: str = "",
) -> History:
    """In lock-step all nodes share this process. In real time, none may stall another."""
    kinds: list[Callable[..., TaskNode]] = []
    apart = own_nodes(task, options)[1:]
    if options.lock_step:
        kinds, apart = [SimulatorNode, partial(SkillNode, task.config.skill)], []
        kinds += [RecorderNode] if options.record else []
    # The planner comes last, so that a run that cannot start leaves no folder.
    makers = [partial(kind, (options, task), namespace) for kind in (*kinds, PlannerNode)]
    with ros(), started(makers) as nodes, ExitStack() as stack:
        planner = nodes[-1]
        assert isinstance(planner, PlannerNode)
        planner.on_trial = on_trial
        children = {name: stack.enter_context(_process(name, options, namespace)) for name in apart}
        for child in children.values():  # All are told to end before any is waited for.
            stack.callback(child.send_signal, signal.SIGINT)
        spin(nodes, lambda: stop() or any(child.poll() is not None for child in children.values()))
        failed = [name for name, child in children.items() if child.returncode]
    if failed and not stop():
        raise UserError(f"the {failed[0]} failed; every finished trial is kept for --resume")
    return planner.history


def _process(name: str, options: RunOptions, namespace: str) -> subprocess.Popen[bytes]:
    """The node takes its task from the run's folder, which the planner has made."""
    values = options.changed(rejoining(options.out)).model_dump()
    arguments = [f"{key}:={json.dumps(value, ensure_ascii=False)}" for key, value in values.items()]
    call = f"{name}(parent={os.getpid()})"
    code = f"from hrl_control.nodes.process import {name}; raise SystemExit({call})"
    command = [sys.executable, "-c", code, "--ros-args", "-r", f"__ns:=/{namespace.strip('/')}"]
    return subprocess.Popen([*command, *(word for each in arguments for word in ("-p", each))])
