"""Learn the couriers task. `ros2 launch hrl_control couriers.launch.py -s` lists the arguments."""

from hrl_control.nodes.bringup.launch_description import describe


def generate_launch_description() -> object:
    return describe("couriers")
