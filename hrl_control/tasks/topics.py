"""Where a task's commands go."""

from hrl_control.tasks.settings import Config


def interface_of(config: Config) -> str:
    return "trajectory" if config.skill == "dmp_executor" else config.robot.command_interface


def usual_topic(interface: str) -> str:
    if interface == "trajectory":
        return "joint_trajectory_controller/joint_trajectory"
    return f"forward_{interface}_controller/commands"


def command_topic(config: Config) -> str:
    return config.topics.commands or usual_topic(interface_of(config))
