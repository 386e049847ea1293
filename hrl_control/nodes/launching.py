"""What a launch file starts, as plain data, so that it is tested without launch_ros."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

import yaml

from hrl_control.errors import UserError
from hrl_control.nodes import ros2_control
from hrl_control.nodes.network import environment
from hrl_control.resources import share_folder
from hrl_control.runs.folder import RunOptions, resolve
from hrl_control.settings import as_argument, setting
from hrl_control.tasks.catalogue import build_task
from hrl_control.tasks.settings import TopicSettings
from hrl_control.tasks.task import Task
from hrl_control.tasks.topics import command_topic, interface_of

Process = dict[str, Any]
"""The keyword arguments of a launch_ros Node."""


class LaunchOptions(RunOptions):
    out: str = setting("", "The run's folder. Empty: runs/TASK-DATE-TIME.")
    record: bool = setting(True, "Record a bag in the run's folder.")
    params_file: str = setting("", "A ROS parameter file for the nodes.")
    namespace: str = setting("", "The nodes' namespace.")
    network: bool = setting(False, "Let a simulation discover nodes beyond this machine.")
    rviz: bool = setting(False, "Show the robot and its sub-goal in RViz.")


def arguments(task: str) -> list[tuple[str, str, str]]:
    """Return the name, default and description of each launch argument."""
    defaults = LaunchOptions(task=task)
    return [
        (name, as_argument(getattr(defaults, name)), field.description or "")
        for name, field in LaunchOptions.model_fields.items()
    ]


def own_nodes(task: Task, options: RunOptions) -> list[str]:
    """Return the names of the package's nodes in a run."""
    seen = options.hardware == "mock" and task.config.scene.tracked
    simulated = bool(seen) or options.hardware in ("simulator", "pybullet")
    wanted = {"simulator": simulated, "recorder": options.record, "watchdog": not options.lock_step}
    return ["planner", task.config.skill, *(name for name in wanted if wanted[name])]


def nodes(given: Mapping[str, str], scratch: Path) -> list[Process]:
    """Files that the processes need are written to the folder `scratch`."""
    options = LaunchOptions.parse(dict(given))
    if not options.out:
        stamp = datetime.now().astimezone().strftime("%Y%m%d-%H%M%S")
        options = options.changed({"out": f"runs/{Path(options.task).stem}-{stamp}"})
    task = build_task(resolve(options, {}))  # One message for a mistake, not one from each node.
    files = [str(Path(options.params_file).expanduser())] if options.params_file else []
    if files and not Path(files[0]).is_file():
        raise UserError(f"params_file {files[0]} does not exist")
    shared = {name: getattr(options, name) for name in RunOptions.model_fields}
    processes = [
        _process("hrl_control", f"hrl_{name}", parameters=[*files, shared])
        for name in own_nodes(task, options)
    ]
    common = {
        "namespace": options.namespace,
        "additional_env": environment(options.hardware, options.network),
        "output": "screen",
    }
    return [each | common for each in processes + _others(task, options, scratch)]


def restarted(process: Process, status: int) -> Process | None:
    """Return how a node of the package that was killed rejoins its run."""
    if process["package"] != "hrl_control" or status >= 0 or "simulator" in process["executable"]:
        return None
    # The run's folder has all parameters by now, with the live changes.
    return process | {"parameters": [process["parameters"][-1] | {"resume": True}]}


def ends_the_run(process: Process, status: int) -> bool:
    return process["executable"] != "rviz2" and bool(status or process["executable"] != "spawner")


def _others(task: Task, options: LaunchOptions, scratch: Path) -> list[Process]:
    config, robot, hardware = task.config, task.robot, options.hardware
    managed, others = hardware in ("pybullet", "mock"), []
    if managed or (options.rviz and hardware != "robot"):
        namespace = (
            f"/{options.namespace.strip('/')}".rstrip("/") if hardware == "pybullet" else None
        )
        tag = ros2_control.control_tag(robot, interface_of(config), namespace)
        values = {
            "robot_description": ros2_control.described(robot, tag),
            "use_sim_time": not managed,
        }
        file = _write(scratch / "description.yaml", {"/**": {"ros__parameters": values}})
        states = [("joint_states", config.topics.joint_states)]
        name = "robot_state_publisher"
        others.append(_process(name, name, parameters=[file], remappings=states))
    if managed:
        others += _manager(task, hardware, scratch)
    if options.rviz:
        view = ["-d", str(share_folder() / "config" / "hrl.rviz"), "-f", robot.fixed_frame]
        others.append(_process("rviz2", "rviz2", arguments=view))
    return others


def _manager(task: Task, hardware: str, scratch: Path) -> list[Process]:
    config = task.config
    if command_topic(config).count("/") != 1 or any(
        name.startswith("/") for name in dict(config.topics).values()
    ):
        raise UserError(
            f"hardware:={hardware} needs relative topics, and commands as CONTROLLER/TOPIC"
        )
    file = _write(scratch / "controllers.yaml", ros2_control.controllers(config, task.robot))
    names = [ros2_control.BROADCASTER, ros2_control.owner(command_topic(config))]
    names += [ros2_control.IMU_BROADCASTER] if hardware == "mock" and config.robot.imu_link else []
    usual = TopicSettings()
    pairs = (usual.joint_states, config.topics.joint_states), (usual.imu, config.topics.imu)
    if remappings := " ".join(f"-r {old}:={new}" for old, new in pairs if old != new):
        names.append(f"--controller-ros-args={remappings}")
    package = "controller_manager"
    return [
        _process(package, "ros2_control_node", parameters=[file]),
        _process(package, "spawner", arguments=names),
    ]


def _process(package: str, executable: str, **more: object) -> Process:
    return {"package": package, "executable": executable, **more}


def _write(path: Path, values: object) -> str:
    path.write_text(yaml.safe_dump(values, sort_keys=False), "utf-8")
    return str(path)
