"""The one launch description behind all of the launch files.

`ros2 launch` runs under the system's Python, which may lack the package's libraries. So this asks
the package's own executable for the arguments and for the processes to start.
"""

import atexit
import json
import shutil
import subprocess
from tempfile import mkdtemp
from typing import Any

from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, EmitEvent, GroupAction, LogInfo, OpaqueFunction
from launch.events.process import ShutdownProcess
from launch_ros.actions import Node
from launch_ros.substitutions import ExecutableInPackage

from hrl_control.nodes.bringup.roster import Process, Roster, ends_the_run, restarted


def describe(task: str) -> LaunchDescription:
    """Start a task's nodes, and leave alone whatever else the launch runs."""
    declared = _ask("arguments", task)

    def start(context: LaunchContext) -> list[object]:
        roster = context.get_locals_as_dict().get("hrl_control_roster") or Roster()
        context.extend_globals({"hrl_control_roster": roster})
        defaults = {name: default for name, default, _ in declared}
        given = roster.admit(defaults, context.launch_configurations)
        atexit.register(shutil.rmtree, scratch := mkdtemp(prefix="hrl_launch_"))
        processes = _ask("nodes", json.dumps(given), scratch)
        run, out = _Run(context, roster, given["namespace"]), processes[0]["parameters"][-1]["out"]
        news = f"{given['task']} runs in the namespace {given['namespace']} and the folder {out}."
        return [LogInfo(msg=news), *map(run.node, processes)]

    # In a group of their own, the defaults do not outlive this include.
    arguments = [DeclareLaunchArgument(n, default_value=v, description=d) for n, v, d in declared]
    return LaunchDescription([GroupAction(arguments), OpaqueFunction(function=start)])


class _Run:
    """A node that is killed is restarted. When one ends, all of the run's do."""

    def __init__(self, context: LaunchContext, roster: Roster, namespace: str) -> None:
        self._roster, self._namespace = roster, namespace
        # A restart happens outside the include, and still needs its remappings and environment.
        self._environment = dict(context.environment)
        self._remappings = list(context.launch_configurations.get("ros_remaps", ()))
        self._nodes: list[Node] = []
        self._ended = False

    def node(self, process: Process, remappings: Any = ()) -> Node:
        def on_exit(event: Any, context: LaunchContext) -> list[object]:
            if context.is_shutdown or self._ended:
                return []
            if again := restarted(process, event.returncode):
                return [self.node(again, self._remappings)]
            return self._end() if ends_the_run(process, event.returncode) else []

        pairs = [*remappings, *map(tuple, process.get("remappings", ()))]
        own = {"env": self._environment, "remappings": pairs, "on_exit": on_exit}
        self._nodes.append(Node(**process | own))
        return self._nodes[-1]

    def _end(self) -> list[object]:
        self._ended = True
        self._roster.namespaces.discard(self._namespace)
        return [EmitEvent(event=ShutdownProcess(process_matcher=self._nodes.__contains__))]


def _ask(*question: str) -> Any:
    executable = ExecutableInPackage("hrl", "hrl_control").perform(LaunchContext())
    answer = subprocess.run(
        [executable, "for-launch", *question], capture_output=True, text=True, check=False
    )
    if answer.returncode:
        raise RuntimeError(answer.stderr.strip())
    return json.loads(answer.stdout.splitlines()[-1])  # A user's task may print too.
