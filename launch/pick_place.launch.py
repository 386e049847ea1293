"""Learn the pick_place task. The option -s of ros2 launch lists the arguments."""

from hrl_control.nodes.bringup.launch_description import describe


def generate_launch_description() -> object:
    return describe("pick_place")
