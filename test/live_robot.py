"""The plant in real time behind the topics of ros2_control, in a process of its own.

It checks each command as it comes, and does what a test tells it through a pipe.
"""

import math
import os
import time
from collections import deque
from contextlib import contextmanager
from operator import attrgetter, methodcaller

import numpy as np
import rclpy
from action_msgs.msg import GoalStatus, GoalStatusArray
from geometry_msgs.msg import WrenchStamped
from plant import Plant, is_sound
from processes import FORKS
from rclpy.experimental import EventsExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions
from sensor_msgs.msg import JointState
from std_msgs.msg import Float64MultiArray
from support import task_of

from hrl_control.nodes.bringup.network import PROFILES
from hrl_control.nodes.bringup.priority import set_priority
from hrl_control.nodes.io import topics
from hrl_control.nodes.io.commands import label_of
from hrl_control.nodes.io.messages import to_stamp
from hrl_control.nodes.io.trajectories import unpack_trajectory
from hrl_control.nodes.recorder import ANY_QUEUE

AT_REST = 0.05  # of the speed limit


class LiveRobot(Node):
    def __init__(self, task, kind):
        super().__init__("robot")
        self.plant, self._names = Plant(task, kind), task.robot.names
        self._topics, self._random = topics.RobotTopics(task.config), np.random.default_rng(0)
        self._states = self.create_publisher(*self._topics.joint_states)
        self._wrenches = self.create_publisher(*self._topics.wrench)
        commands = self._topics.commands
        self.create_subscription(commands.type, commands.name, self._on_command, ANY_QUEUE)
        status = f"{commands.name.rpartition('/')[0]}/follow_joint_trajectory/_action/status"
        self._goals = self.create_publisher(GoalStatusArray, status, topics.LATCHED)
        self.create_timer(1 / task.robot.settings.rate, self._step)
        self.commands, self._breaches, self.label, self.offset = 0, [], "", 0
        self.overtaken, self._overtook = 0, False
        self._held, self._before, self._other = deque(), None, None
        self.fault, self.fault_at, self.stop_at, self.moved_at = "", 0.0, None, 0.0

    @property
    def driven(self):
        """Whether a skill is making it move."""
        return self.plant.speed > 0.2 and self.label in ("controller", "dmp_executor")

    def new_breaches(self):
        found, self._breaches = self._breaches, []
        return found

    def spoil(self, fault):
        plant, robot = self.plant, self.plant.robot
        self.fault, self.fault_at, self.stop_at = fault, time.monotonic(), None
        shares = plant.world.observation.velocity / robot.max_velocity
        match fault:
            case "block":
                plant.block()
            case "block one":
                plant.block([np.abs(shares).argmax()])
            case "deactivate":
                plant.deactivate()
            case "freeze":
                plant.frozen = True
            case "hit":
                plant.push = 1.0
            case "push":
                plant.rival = (-0.3 * np.sign(shares.round(1)) * robot.max_velocity).tolist()
            case "second publisher":
                self._other = self.create_publisher(*self._topics.joint_states)
            case "second commander":
                self._other = self.create_publisher(*self._topics.commands)
            case "action":
                goal = GoalStatus(status=GoalStatus.STATUS_EXECUTING)
                self._goals.publish(GoalStatusArray(status_list=[goal]))
            case "clock forwards" | "clock backwards":
                self.offset += round(self._random.uniform(1, 100) * 1e9) * ("for" in fault or -1)

    def mend(self):
        self.plant.mend()
        self.fault = ""
        self._goals.publish(GoalStatusArray())
        if self._other:
            self.destroy_publisher(self._other)
        self._other = None

    def _step(self):
        plant, now = self.plant, time.monotonic()
        if self.fault == "delay":
            plant.delay = min(0.1 * (now - self.fault_at), 0.6)
        seen, stamp = plant.step(), to_stamp(time.time_ns() + self.offset)
        self.moved_at = now if plant.speed > AT_REST else self.moved_at
        message = JointState(name=self._names, position=seen.position, velocity=seen.velocity)
        message.effort, message.header.stamp = seen.effort, stamp
        wrench = WrenchStamped(header=message.header)
        wrench.wrench.force.z = 10.0 + 1000.0 * (self.fault == "wrench")
        self._wrenches.publish(wrench)
        for each in self._spoilt(message):
            self._states.publish(each)
        if self.fault == "second publisher":
            self._other.publish(message)

    def _spoilt(self, message):
        held = self._held
        if self.fault == "nan":
            message.position[0] = message.velocity[0] = math.nan
        if self.fault == "reorder":
            held.insert(self._random.integers(len(held) + 1), message)
            return [held.pop()] if len(held) > 2 else []
        if self.fault != "drop":
            held.append(message)
        return [] if self.fault == "burst" else [held.popleft() for _ in range(len(held))]

    def _on_command(self, message):
        plant, last, self.label = self.plant, self.label, label_of(message)
        array = isinstance(message, Float64MultiArray)
        command = message.data.tolist() if array else unpack_trajectory(message, self._names, 0)
        if self.label.endswith("stop") and self.stop_at is None:
            self.stop_at = time.monotonic()
        plant.command(command)
        self.commands += 1
        # A skill that is suspended just as it publishes finishes that later, and must then stop.
        overtaken, self._overtook = (
            self._overtook,
            last == "watchdog stop" and " " not in self.label,
        )
        self.overtaken += self._overtook
        before = None if overtaken or self._overtook else self._before
        sound = is_sound(plant.robot, command, before, plant.position)
        if not sound or (overtaken and " " not in self.label):
            self._breaches.append(f"{self.label}, in '{self.fault}': {self._before} to {command}")
        self._before = command


def _serve(path, kind, environment, pipe):
    os.environ.update(environment)
    for name in PROFILES:  # A driver has Fast DDS's own defaults.
        os.environ.pop(name, None)
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    robot, executor = LiveRobot(task_of(path), kind), EventsExecutor()
    executor.add_node(robot)
    set_priority(50)  # as controller_manager does
    while True:
        executor.spin_once(0.01)
        if pipe.poll():
            if (question := pipe.recv()) is None:
                break
            pipe.send(question(robot))
    executor.shutdown()
    robot.destroy_node()
    rclpy.shutdown()


class Remote:
    def __init__(self, pipe):
        self._pipe = pipe

    def get(self, *names):
        return self._ask(attrgetter(*names))

    def call(self, name, *arguments):
        return self._ask(methodcaller(name, *arguments))

    def _ask(self, question):
        self._pipe.send(question)
        return self._pipe.recv()


@contextmanager
def live_robot(path, kind):
    ours, theirs = FORKS.Pipe()
    process = FORKS.Process(target=_serve, args=(path, kind, {**os.environ}, theirs), daemon=True)
    process.start()
    theirs.close()
    try:
        yield Remote(ours)
    finally:
        ours.send(None)
        process.join(10)
        process.kill()
