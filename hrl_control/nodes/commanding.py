"""Publishing a skill's commands to ros2_control, or to the simulator."""

from std_msgs.msg import Float64MultiArray, MultiArrayDimension

from hrl_control.nodes import topics
from hrl_control.nodes.base import TaskNode
from hrl_control.nodes.trajectories import pack_trajectory
from hrl_control.robots.trajectory import Trajectory
from hrl_control.runs.pursuit import Command


class Commanding:
    """In lock-step, each tick gets exactly one message, labelled with the tick's time.

    ros2_control ignores the label: an array's is that of its layout, a trajectory's its frame.
    """

    def __init__(self, node: TaskNode) -> None:
        robot, self._lock_step = node.task.robot, not node.options.realtime
        self._names, size = robot.names, len(robot.names)
        self._array = Float64MultiArray()
        self._array.layout.dim = [MultiArrayDimension(size=size, stride=size)]
        follows = node.task.config.skill == "dmp_executor"
        if follows:
            self._trajectories = node.offer(topics.TRAJECTORY)
        if self._lock_step or not follows:
            self._arrays = node.offer(topics.commands(robot.settings.command_interface))

    def send(self, command: Command, time: int) -> None:
        if isinstance(command, Trajectory):
            message = pack_trajectory(command, self._names)
            message.header.frame_id = str(time) if self._lock_step else ""
            self._trajectories.publish(message)
        elif command or self._lock_step:
            self._array.layout.dim[0].label, self._array.data = str(time), command or []
            self._arrays.publish(self._array)
