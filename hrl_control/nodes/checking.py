"""Checking a task against the files of a ros2_control set-up."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hrl_control.errors import about
from hrl_control.nodes.ros2_control import mismatches, owner
from hrl_control.resources import read_limited
from hrl_control.tasks.files import MAX_BYTES
from hrl_control.tasks.task import Task
from hrl_control.tasks.topics import command_topic, interface_of
from hrl_control.yaml_text import parse_yaml


def description_problems(task: Task) -> list[str]:
    """Check the URDF's <ros2_control>, if it has one."""
    joints = task.robot.urdf.xml.findall("ros2_control/joint")
    offered = {
        (joint.get("name"), each.get("name"))
        for joint in joints
        for each in joint.findall("command_interface")
    }
    interface = interface_of(task.config)
    wanted = ("position", "velocity", "effort") if interface == "trajectory" else (interface,)
    return [
        f"<ros2_control> in {task.robot.urdf.path} gives '{name}' no {wanted[0]} command interface"
        for name in task.robot.names
        if joints and not any((name, each) in offered for each in wanted)
    ]


def controllers_problems(task: Task, path: Path) -> list[str]:
    with about(path):
        nodes: dict[str, dict[str, Any]] = {}
        for node, values in _sections("", parse_yaml(read_limited(path, MAX_BYTES))):
            nodes.setdefault(node, {}).update(values)
    name, manager = owner(command_topic(task.config)), nodes.pop("controller_manager", {})
    if name not in nodes:
        return [
            f"{path} has no controller '{name}', only {', '.join(nodes) or 'none'}; set "
            "topics.commands to the topic of one of them"
        ]
    declared = manager[name] if isinstance(manager.get(name), dict) else {}
    problems = mismatches(name, declared | nodes[name], task.config, task.robot)
    if isinstance(rate := manager.get("update_rate", 100), int) and rate < task.robot.settings.rate:
        problems.append(f"update_rate is {rate} Hz, so robot.rate must not be higher")
    return problems


def _sections(name: str, values: object) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each node's name, without its namespace, and its parameters."""
    for key, value in values.items() if isinstance(values, dict) else ():
        if key != "ros__parameters":
            yield from _sections(str(key).rpartition("/")[2], value)
        elif isinstance(value, dict):
            yield name, value
