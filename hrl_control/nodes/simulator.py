"""The simulator node: PyBullet behind the topics of ros2_control."""

import math
import time
from functools import partial
from typing import Any, get_args

from geometry_msgs.msg import PoseStamped
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import Imu, JointState
from std_msgs.msg import Float64MultiArray, String
from std_srvs.srv import SetBool, Trigger
from trajectory_msgs.msg import JointTrajectory

from hrl_control.contract import SECOND, Interface
from hrl_control.nodes import topics
from hrl_control.nodes.base import TaskNode
from hrl_control.nodes.messages import from_stamp, to_stamp
from hrl_control.nodes.trajectories import unpack_trajectory
from hrl_control.runs.bag import end_time
from hrl_control.runs.training import simulate

REPEAT = 0.1  # s after which a state that has not changed is sent again


class SimulatorNode(TaskNode):
    """Advances a tick for each command in lock-step, or by the wall clock in real time."""

    def __init__(self, *args: Any) -> None:
        super().__init__("simulator", *args)
        options, robot = self.options, self.task.robot
        start = end_time(options.folder / "bag") + robot.tick if options.resume else 0
        self._world = simulate(self.task, options, start)
        self.make_live(self._world)
        self._paused = self._owed = False
        self._published = 0.0
        self._joint_state, self._imu = JointState(name=robot.names), Imu()
        self._imu.header.frame_id = robot.settings.imu_link
        self._clock_message, self._pose = Clock(), PoseStamped()
        self._pose.header.frame_id = robot.urdf.root

        self._clock_topic = self.create_publisher(Clock, "/clock", 10)
        self._joint_states = self.offer(topics.JOINT_STATES)
        self._imus = self.offer(topics.IMU) if robot.settings.imu_link else None
        self._poses = self.offer(topics.OBJECT) if self.task.config.scene.object else None
        self.offer(topics.DESCRIPTION).publish(String(data=robot.urdf.path.read_text("utf-8")))
        for interface in get_args(Interface):
            on_command = partial(self._on_command, interface)
            self.listen(topics.commands(interface), on_command, topics.BEST_EFFORT)
        self.listen(topics.TRAJECTORY, self._on_trajectory, topics.BEST_EFFORT)
        self.create_service(Trigger, topics.RESET, self._on_reset)
        self.create_service(SetBool, topics.PAUSE, self._on_pause)
        self.every(REPEAT / 2, self._repeat)
        if options.realtime:
            self.every(robot.tick / SECOND, self._step)

    def close(self) -> None:
        self._world.close()
        super().close()

    def _on_command(self, interface: Interface, message: Float64MultiArray) -> None:
        values, names = message.data.tolist(), self.task.robot.names
        if self._is_repeated(message.layout.dim[0].label if message.layout.dim else ""):
            return
        if len(values) == len(names) and all(map(math.isfinite, values)):
            self._world.command(interface, values)
        elif values:  # As in ros2_control, an empty command changes nothing.
            self.get_logger().error(
                f"Ignoring the command {values[:10]}: {names} need one finite number each.",
                throttle_duration_sec=1,
            )
            return
        if not self.options.realtime:
            self._step()

    def _on_trajectory(self, message: JointTrajectory) -> None:
        if self._is_repeated(message.header.frame_id):
            return
        try:
            trajectory = unpack_trajectory(message, self.task.robot.names, self._world.time)
        except ValueError as error:
            self.get_logger().error(f"Ignoring a trajectory: {error}.", throttle_duration_sec=1)
        else:
            self._world.follow(trajectory, from_stamp(message.header.stamp) or None)
        if not self.options.realtime:
            self._step()

    def _is_repeated(self, label: str) -> bool:
        """Whether a command's label says that it answers an earlier tick of lock-step."""
        return not self.options.realtime and label.isdecimal() and label != str(self._world.time)

    def _on_reset(self, _: Trigger.Request, reply: Trigger.Response) -> Trigger.Response:
        self._world.reset()
        reply.success, reply.message = True, "The next tick shows the start state."
        return reply

    def _on_pause(self, request: SetBool.Request, reply: SetBool.Response) -> SetBool.Response:
        self._paused = request.data
        if self._owed:
            self._step()
        reply.success, reply.message = True, "Paused." if self._paused else "Running."
        return reply

    def _step(self) -> None:
        self._owed = self._paused
        if not self._paused:
            self._world.step()
            self._publish()

    def _repeat(self) -> None:
        """Serve late joiners and lost messages, for which lock-step would wait for ever."""
        if time.monotonic() - self._published >= REPEAT:
            self._publish()

    def _publish(self) -> None:
        observation, joints = self._world.observation, self._joint_state
        joints.header.stamp = self._clock_message.clock = stamp = to_stamp(observation.time)
        if self._imus and observation.imu:
            imu = self._imu
            q, w, a = imu.orientation, imu.angular_velocity, imu.linear_acceleration
            (q.x, q.y, q.z, q.w), (w.x, w.y, w.z), (a.x, a.y, a.z) = observation.imu
            imu.header.stamp = stamp
            self._imus.publish(imu)
        if self._poses and observation.object:
            p, q = self._pose.pose.position, self._pose.pose.orientation
            p.x, p.y, p.z, q.x, q.y, q.z, q.w = observation.object
            self._pose.header.stamp = stamp
            self._poses.publish(self._pose)
        joints.position, joints.velocity = observation.position, observation.velocity
        joints.effort = self._world.effort
        self._joint_states.publish(joints)
        self._clock_topic.publish(self._clock_message)
        self._published = time.monotonic()
