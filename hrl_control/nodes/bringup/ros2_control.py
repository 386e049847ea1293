"""What ros2_control needs to run a task's robot, and whether its controllers suit the task."""

import copy
import math
from collections.abc import Mapping
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from hrl_control.core.contract import GRAVITY
from hrl_control.robots.robot import Robot
from hrl_control.tasks.settings import Config
from hrl_control.tasks.topics import command_topic, interface_of

INTERFACES = ("position", "velocity", "effort", "trajectory")
BROADCASTER, IMU_BROADCASTER = "joint_state_broadcaster", "imu_sensor_broadcaster"
IMU_STATES: dict[str, dict[str, float]] = {
    "orientation": {"x": 0, "y": 0, "z": 0, "w": 1},
    "angular_velocity": {"x": 0, "y": 0, "z": 0},
    "linear_acceleration": {"x": 0, "y": 0, "z": GRAVITY},
}


def owner(topic: str) -> str:
    """Return the name of the controller that a topic belongs to."""
    return topic.rpartition("/")[0].rpartition("/")[2]


def control_tag(robot: Robot, interface: str, namespace: str | None = None) -> Element:
    """Return <ros2_control> for mock hardware or, given a namespace, for the simulator in it."""
    tag = Element("ros2_control", name=robot.urdf.xml.get("name", "robot"), type="system")
    hardware = SubElement(tag, "hardware")
    plugin = SubElement(hardware, "plugin")
    if namespace is None:
        plugin.text = "mock_components/GenericSystem"
        values = {"calculate_dynamics": str(interface != "effort").lower()}
    else:
        plugin.text = "joint_state_topic_hardware_interface/JointStateTopicSystem"
        values = {
            "joint_states_topic": f"{namespace}/robot_joint_states",
            "joint_commands_topic": f"{namespace}/robot_joint_commands",
            "trigger_joint_command_threshold": "-1",  # or it may keep efforts to itself
        }
    for name, text in values.items():
        SubElement(hardware, "param", name=name).text = text

    def state(parent: Element, name: str, value: float) -> None:
        element = SubElement(parent, "state_interface", name=name)
        SubElement(element, "param", name="initial_value").text = str(float(value))

    for name in robot.names:
        joint = SubElement(tag, "joint", name=name)
        SubElement(joint, "command_interface", name=hardware_interface(interface))
        for kind, value in (("position", robot.start_of(name)), ("velocity", 0), ("effort", 0)):
            state(joint, kind, value)
    if robot.settings.imu_link and namespace is None:  # The topic-based hardware has no sensors.
        sensor = SubElement(tag, "sensor", name="imu")
        for kind, axes in IMU_STATES.items():
            for axis, value in axes.items():
                state(sensor, f"{kind}.{axis}", value)
    return tag


def described(robot: Robot, tag: Element) -> str:
    """Return the URDF with `tag` as its only <ros2_control>, so that it drives no real hardware."""
    description = copy.deepcopy(robot.urdf.xml)
    description[:] = [*(child for child in description if child.tag != "ros2_control"), tag]
    return ElementTree.tostring(description, "unicode")


def controllers(config: Config, robot: Robot) -> dict[str, Any]:
    """Return a controllers file that works in any namespace."""
    interface, name = interface_of(config), owner(command_topic(config))
    types = {BROADCASTER: "joint_state_broadcaster/JointStateBroadcaster"}
    own: dict[str, Any] = {name: {"joints": list(robot.names)}}
    if interface == "trajectory":
        types[name] = "joint_trajectory_controller/JointTrajectoryController"
        own[name] |= {
            "command_interfaces": ["position"],
            "state_interfaces": ["position", "velocity"],
        }
    else:
        types[name] = "forward_command_controller/ForwardCommandController"
        own[name]["interface_name"] = interface
    if robot.settings.imu_link:
        types[IMU_BROADCASTER] = "imu_sensor_broadcaster/IMUSensorBroadcaster"
        own[IMU_BROADCASTER] = {"sensor_name": "imu", "frame_id": robot.settings.imu_link}
    manager = {"update_rate": math.ceil(robot.settings.rate)} | {
        controller: {"type": kind} for controller, kind in types.items()
    }
    sections = {"controller_manager": manager, **own}
    return {f"/**/{node}": {"ros__parameters": values} for node, values in sections.items()}


def mismatches(name: str, values: Mapping[str, Any], config: Config, robot: Robot) -> list[str]:
    """Compare the parameters of the controller that takes the task's commands with the task."""
    interface, joints, found = interface_of(config), values.get("joints"), []
    joints = list(map(str, joints)) if isinstance(joints, list) else []
    if interface == "trajectory":
        partial = values.get("allow_partial_joints_goal") and set(robot.names) <= set(joints)
        if sorted(joints) != sorted(robot.names) and not partial:
            found.append(
                f"{name} has the joints {joints}, and would drop a trajectory of {robot.names}"
            )
    elif joints != robot.names:
        found.append(
            f"{name} has the joints {joints}, and its commands carry no names; robot.joints must "
            f"be the same, in that order, not {robot.names}"
        )
    # The group controllers' package, such as effort_controllers, says what they command.
    package = str(values.get("type") or "").partition("_controllers/")[0]
    takes = values.get("interface_name") or (package if package in INTERFACES else None)
    takes = "trajectory" if values.get("command_interfaces") else takes
    if takes and takes != interface:
        found.append(f"{name} takes {takes} commands, and the task sends {interface} commands")
    return found


def hardware_interface(interface: str) -> Any:
    return "position" if interface == "trajectory" else interface
