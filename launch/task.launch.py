"""Learn your own task, named by task:=FILE. The option -s of ros2 launch lists the arguments."""

from hrl_control.nodes.bringup.launch_description import describe


def generate_launch_description() -> object:
    return describe("")
