"""The one launch description behind all of the launch files."""

import atexit
import shutil
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch_ros.actions import Node

from hrl_control.nodes.launching import Process, arguments, ends_the_run, nodes, restarted


def describe(task: str) -> LaunchDescription:
    """Start a task's nodes. One that is killed is restarted; when one ends, all do."""
    declared = arguments(task)

    def start(context: LaunchContext) -> list[Node]:
        given = {name: context.launch_configurations[name] for name, _, _ in declared}
        atexit.register(shutil.rmtree, scratch := Path(mkdtemp(prefix="hrl_launch_")))
        return list(map(_node, nodes(given, scratch)))

    return LaunchDescription(
        [
            *(DeclareLaunchArgument(n, default_value=v, description=d) for n, v, d in declared),
            OpaqueFunction(function=start),
        ]
    )


def _node(process: Process) -> Node:
    def on_exit(event: Any, context: LaunchContext) -> list[object]:
        if context.is_shutdown:
            return []
        if again := restarted(process, event.returncode):
            return [_node(again)]
        return [Shutdown()] if ends_the_run(process, event.returncode) else []

    return Node(**process, on_exit=on_exit)
