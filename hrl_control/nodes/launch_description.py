"""The one launch description behind all of the launch files."""

from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch_ros.actions import Node

from hrl_control.nodes.launching import arguments, nodes


def describe(task: str) -> LaunchDescription:
    """Start a task's nodes, and end them all when one ends."""
    declared = arguments(task)

    def start(context: LaunchContext) -> list[Node]:
        given = {name: context.launch_configurations[name] for name, _, _ in declared}
        return [Node(**node, on_exit=Shutdown()) for node in nodes(given)]

    return LaunchDescription(
        [
            *(DeclareLaunchArgument(n, default_value=v, description=d) for n, v, d in declared),
            OpaqueFunction(function=start),
        ]
    )
