"""The simulator node: a physics engine behind the topics of ros2_control."""

import math
import time
from functools import partial
from typing import Any, get_args
from xml.etree import ElementTree

from geometry_msgs.msg import PoseStamped, WrenchStamped
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import Imu, JointState
from std_msgs.msg import Float64MultiArray, String
from std_srvs.srv import SetBool, Trigger
from trajectory_msgs.msg import JointTrajectory

from hrl_control.bags.cdr import nanoseconds
from hrl_control.bags.writing import end_time
from hrl_control.core.contract import SECOND, Interface
from hrl_control.core.errors import UserError
from hrl_control.nodes.base import TaskNode
from hrl_control.nodes.bringup.ros2_control import hardware_interface
from hrl_control.nodes.io import topics
from hrl_control.nodes.io.commands import label_of
from hrl_control.nodes.io.messages import to_stamp
from hrl_control.nodes.io.trajectories import unpack_trajectory
from hrl_control.runs.training import simulate
from hrl_control.tasks.topics import interface_of

REPEAT = 0.1  # s after which a state that has not changed is sent again


class SimulatorNode(TaskNode):
    """Advances a tick for each command in lock-step, or by the wall clock in real time.

    Under a controller_manager it is only the hardware, and stamps by the wall clock as that does.
    Beside mock hardware it is only the camera that sees the object, and the force sensor.
    """

    def __init__(self, *args: Any) -> None:
        super().__init__("simulator", *args)
        options, robot = self.options, self.task.robot
        start = end_time(options.folder / "bag") + robot.tick if options.resume else 0
        self._world = simulate(self.task, options, start)
        self._world.measures_effort = True
        self.make_live(self._world)
        if options.hardware == "robot":
            raise UserError("the simulator has no part in a run on hardware")
        self._paused = self._owed = False
        self._published = 0.0
        self._joint_state, self._imu = JointState(name=robot.names), Imu()
        self._imu.header.frame_id = robot.settings.imu_link
        self._clock_message, self._pose = Clock(), PoseStamped()
        self._pose.header.frame_id = robot.urdf.root

        own = self.topics
        self._poses = self.offer(own.object) if own.object else None
        self._imus = self.offer(own.imu) if own.imu and options.hardware != "mock" else None
        self._wrenches = self.offer(own.wrench) if own.wrench in own.sensors else None
        self._joint_states = self._clock_topic = None
        if options.hardware == "pybullet":
            self._joint_states = self.offer(topics.HARDWARE_STATES)
            self.listen(topics.HARDWARE_COMMANDS, self._on_hardware_command)
        elif options.hardware == "simulator":
            self._joint_states = self.offer(own.joint_states)
            self._clock_topic = self.create_publisher(Clock, "/clock", 10)
            description = ElementTree.tostring(robot.urdf.xml, "unicode")
            self.offer(topics.DESCRIPTION).publish(String(data=description))
            for name in get_args(Interface):
                self.listen(own.inputs[name], partial(self._on_command, name), topics.BEST_EFFORT)
            self.listen(own.inputs["trajectory"], self._on_trajectory, topics.BEST_EFFORT)
        self.create_service(Trigger, topics.RESET, self._on_reset)
        self.create_service(SetBool, topics.PAUSE, self._on_pause)
        self.every(REPEAT / 2, self._repeat)
        if not options.lock_step:
            self.every(robot.tick / SECOND, self._step)

    @property
    def robot_time(self) -> int:
        return self._world.time if self.options.hardware == "simulator" else time.time_ns()

    def close(self) -> None:
        self._world.close()
        super().close()

    def _on_command(self, interface: Interface, message: Float64MultiArray) -> None:
        values, names = message.data.tolist(), self.task.robot.names
        if self._is_repeated(label_of(message)):
            return
        if len(values) == len(names) and all(map(math.isfinite, values)):
            self._world.command(interface, values)
        elif values:  # As in ros2_control, an empty command changes nothing.
            self.get_logger().error(
                f"Ignoring the command {values[:10]}: {names} need one finite number each.",
                throttle_duration_sec=1,
            )
            return
        if self.options.lock_step:
            self._step()

    def _on_trajectory(self, message: JointTrajectory) -> None:
        if self._is_repeated(label_of(message)):
            return
        try:
            trajectory = unpack_trajectory(message, self.task.robot.names, self._world.time)
        except ValueError as error:
            self.get_logger().error(f"Ignoring a trajectory: {error}.", throttle_duration_sec=1)
        else:
            self._world.follow(trajectory, nanoseconds(message.header.stamp) or None)
        if self.options.lock_step:
            self._step()

    def _on_hardware_command(self, message: JointState) -> None:
        """A command that no controller has written yet may be NaN."""
        robot, interface = self.task.robot, hardware_interface(interface_of(self.task.config))
        given = dict(zip(message.name, getattr(message, interface), strict=False))
        if math.isfinite(sum(values := [given.get(name, math.nan) for name in robot.names])):
            self._world.command(interface, values)

    def _is_repeated(self, label: str) -> bool:
        """Whether a command's label says that it answers an earlier tick of lock-step."""
        return self.options.lock_step and label.isdecimal() and label != str(self._world.time)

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
        stamp = to_stamp(self.robot_time)
        joints.header.stamp = self._clock_message.clock = stamp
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
        if self._wrenches and observation.wrench:
            felt = WrenchStamped()
            f, t = felt.wrench.force, felt.wrench.torque
            f.x, f.y, f.z, t.x, t.y, t.z = observation.wrench
            felt.header.stamp, felt.header.frame_id = stamp, self.task.robot.settings.wrench_link
            self._wrenches.publish(felt)
        joints.position, joints.velocity = observation.position, observation.velocity
        joints.effort = self._world.effort
        if self._joint_states:
            self._joint_states.publish(joints)
        if self._clock_topic:
            self._clock_topic.publish(self._clock_message)
        self._published = time.monotonic()
