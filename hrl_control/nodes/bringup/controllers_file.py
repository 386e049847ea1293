"""Checking a task against the files of a ros2_control set-up."""

import re
from pathlib import Path
from typing import Any

from hrl_control.nodes.bringup.parameter_files import (
    SUBSTITUTION,
    full_name,
    parameters_of,
    read_sections,
)
from hrl_control.nodes.bringup.ros2_control import mismatches
from hrl_control.tasks.task import Task
from hrl_control.tasks.topics import command_topic, interface_of

MANAGER = "controller_manager"


def description_problems(task: Task) -> list[str]:
    """Check the URDF's <ros2_control>, if it has one."""
    offered, interface = task.robot.urdf.command_interfaces, interface_of(task.config)
    wanted = ("position", "velocity", "effort") if interface == "trajectory" else (interface,)
    return [
        f"<ros2_control> in {task.robot.urdf.path} gives '{name}' no {wanted[0]} command interface"
        for name in task.robot.names
        if offered and offered.get(name, set()).isdisjoint(wanted)
    ]


def controllers_problems(task: Task, path: Path, namespace: str = "") -> list[str]:
    sections, topic = read_sections(path), command_topic(task.config)
    controller = full_name("" if topic.startswith("/") else namespace, topic).rpartition("/")[0]
    space, _, name = controller.rpartition("/")
    values = parameters_of(controller, sections)
    manager = parameters_of(full_name(space, MANAGER), sections)
    if "joints" not in values:
        others = dict.fromkeys(each.node for each in sections if "joints" in each.values)
        return [
            f"{path} has no joints for {controller or topic}, only for "
            f"{', '.join(others) or 'no controller'}; set topics.commands to the topic of one of "
            "them, and --namespace to its namespace"
        ]
    values = {"type": manager.get(f"{name}.type")} | values
    values["joints"] = _filled_in(values["joints"], task.robot.names)
    problems = mismatches(name, values, task.config, task.robot)
    if isinstance(rate := manager.get("update_rate"), int) and rate < task.robot.settings.rate:
        problems.append(f"update_rate is {rate} Hz, so robot.rate must not be higher")
    return problems


def _filled_in(joints: Any, names: list[str]) -> Any:
    """Give the launch variables those values under which most of the joints are the task's."""
    if not isinstance(joints, list):
        return joints
    joints = list(map(str, joints))
    for _ in range(len(joints)):  # Each round settles the variables of one joint.
        options = [
            [_replaced(each, variables, match.groups()) for each in joints]
            for joint in joints
            if (variables := SUBSTITUTION.findall(joint))
            for name in names
            if (match := re.fullmatch("(.*)".join(map(re.escape, SUBSTITUTION.split(joint))), name))
        ]
        joints = max(options, key=lambda option: len(set(option) & set(names)), default=joints)
    return joints


def _replaced(text: str, variables: list[str], values: tuple[str, ...]) -> str:
    known = dict(zip(variables, values, strict=True))
    return SUBSTITUTION.sub(lambda match: known.get(match[0], match[0]), text)
