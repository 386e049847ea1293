"""ROS is optional for all commands but those that call this."""

from importlib.util import find_spec

from hrl_control.core.errors import UserError


def require_ros() -> None:
    if find_spec("rclpy") is None:
        raise UserError(
            "this command needs rclpy; source your ROS 2 setup file or, under Python 3.12 to 3.14, "
            "install this package with its 'ros' extra: pip install '.[ros]'"
        )
    if find_spec("rclpy.experimental") is None:
        raise UserError("this needs rclpy 7.1.4 or later, for its EventsExecutor; upgrade ROS 2")
