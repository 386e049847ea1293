"""What a launch file starts, as plain data, so that it is tested without launch_ros."""

import itertools
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import yaml

from hrl_control.core.errors import UserError, about
from hrl_control.core.resources import share_folder
from hrl_control.nodes.bringup import ros2_control
from hrl_control.nodes.bringup.network import environment
from hrl_control.nodes.bringup.parameter_files import full_name, read_sections
from hrl_control.nodes.bringup.roster import Process
from hrl_control.runs.assembly import build_task, section_of
from hrl_control.runs.options import ROS_PARAMETERS, LaunchOptions, RunOptions
from hrl_control.runs.resolving import resolve
from hrl_control.simulation.display import require_display
from hrl_control.tasks.files import with_changes
from hrl_control.tasks.settings import TopicSettings
from hrl_control.tasks.task import Task
from hrl_control.tasks.topics import command_topic, interface_of


def own_nodes(task: Task, options: RunOptions) -> list[str]:
    """Return the names of the package's nodes in a run."""
    seen = options.hardware == "mock" and (
        task.config.scene.tracked or task.config.robot.wrench_link
    )
    simulated = bool(seen) or options.hardware in ("simulator", "pybullet")
    wanted = {"simulator": simulated, "recorder": options.record, "watchdog": not options.lock_step}
    return ["planner", task.config.skill, *(name for name in wanted if wanted[name])]


def nodes(given: Mapping[str, str], scratch: Path) -> list[Process]:
    """Files that the processes need are written to the folder `scratch`."""
    options = LaunchOptions.parse(dict(given))
    task = build_task(resolve(options, {}))  # One message for a mistake, not one from each node.
    names = own_nodes(task, options)
    if options.gui and "simulator" in names:
        require_display()
    files = [Path(options.params_file).expanduser().resolve()] if options.params_file else []
    for file in files:
        _check_parameters(file, names + task.config.skills[1:], task, options)
    others = _others(task, options, scratch)
    shared = {name: getattr(options, name) for name in RunOptions.model_fields}
    shared |= {"out": options.out or _new_folder(options.task), "launched": True}
    processes = [
        _process("hrl_control", f"hrl_{name}", parameters=[*map(str, files), shared])
        for name in names
    ]
    common = {
        "namespace": options.namespace,
        "additional_env": environment(options.hardware, options.network),
        "output": "screen",
    }
    return [each | common for each in processes + others]


def _new_folder(task: str) -> str:
    """It is made here, so that two runs that start in the same second get one each."""
    name = f"runs/{Path(task).stem}-{datetime.now().astimezone():%Y%m%d-%H%M%S}"
    for folder in itertools.chain([name], (f"{name}-{n}" for n in itertools.count(2))):
        with suppress(FileExistsError):
            Path(folder).mkdir(parents=True)
            break
    return folder


def _check_parameters(file: Path, names: list[str], task: Task, options: LaunchOptions) -> None:
    """A key under a node's own name must be one of its parameters. One for all nodes need not."""
    if not file.is_file():
        raise UserError(f"params_file {file} does not exist")
    changes = {}
    for name, section in itertools.product(names, read_sections(file)):
        values = section.values if section.matches(full_name(options.namespace, name)) else {}
        for key, value in values.items():
            if key in RunOptions.model_fields:
                if value != getattr(options, key):
                    raise UserError(
                        f"{file} sets {key} to {value}, and the launch argument {key} is "
                        f"'{getattr(options, key)}'; give it only as a launch argument"
                    )
            elif key in dict(section_of(task.config, name)) or (
                section.name == name and not key.startswith(ROS_PARAMETERS)
            ):
                changes[f"{name}.{key}"] = value
    with about(file):
        build_task(with_changes(task.config, changes))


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
    package = "controller_manager"  # Its controllers do not inherit its parameter file.
    return [
        _process(package, "ros2_control_node", parameters=[file]),
        _process(package, "spawner", arguments=[*names, "--param-file", file]),
    ]


def _process(package: str, executable: str, **more: object) -> Process:
    return {"package": package, "executable": executable, **more}


def _write(path: Path, values: object) -> str:
    path.write_text(yaml.safe_dump(values, sort_keys=False), "utf-8")
    return str(path)
