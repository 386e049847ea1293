import math
import time

import pytest
from ros_support import ROBOT, node_process, probing
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import JointState
from std_msgs.msg import Float64MultiArray
from std_srvs.srv import SetBool, Trigger

from hrl_control.bags.cdr import nanoseconds
from hrl_control.nodes.io import topics

TICK = 10_000_000


@pytest.fixture
def probe():
    with probing() as node:
        yield node


def stamp(states):
    return nanoseconds(states[-1].header.stamp) if states else -1


def repeat(probe, messages, count):
    wanted = len(messages) + count
    probe.until(lambda: len(messages) >= wanted)


def test_lock_step_waits_for_a_valid_command(probe):
    with node_process("simulator"):
        states, imus = probe.collect(ROBOT.joint_states), probe.collect(ROBOT.imu)
        clock = probe.collect(topics.Topic(Clock, "/clock"))
        commands = probe.matched_publisher(ROBOT.inputs["position"])
        for bad in ([1.0], [math.nan, 0.0]):
            commands.publish(Float64MultiArray(data=bad))
        repeat(probe, states, 4)
        assert stamp(states) == 0
        commands.publish(Float64MultiArray(data=[1.0, 0.0]))
        probe.until(
            lambda: stamp(states) == stamp(imus) == TICK and clock[-1].clock.nanosec == TICK
        )
        assert states[-1].name == ["hip", "knee"]
        assert states[-1].velocity[0] > 1


@pytest.mark.parametrize("interface", ["position", "velocity", "effort"])
def test_real_time_obeys_pauses_and_resets(probe, interface):
    with node_process("simulator", task="pendulum", realtime=True):
        states = probe.collect(ROBOT.joint_states)
        commands = probe.matched_publisher(ROBOT.inputs[interface])
        repeat(probe, states, 20)
        commands.publish(Float64MultiArray(data=[2.0]))
        probe.until(lambda: states[-1].position[0] > 0.2)

        assert probe.call(SetBool, topics.PAUSE, data=True).success
        probe.until(lambda: stamp(states) == stamp(states[:-1]))
        paused_at = stamp(states)
        assert probe.call(Trigger, topics.RESET).success
        repeat(probe, states, 2)
        assert stamp(states) == paused_at
        probe.call(SetBool, topics.PAUSE, data=False)
        probe.until(lambda: stamp(states) > paused_at)
        assert states[-1].position[0] == pytest.approx(0, abs=1e-6)


def test_a_second_simulator_is_refused(probe):
    with node_process("simulator"):
        repeat(probe, probe.collect(ROBOT.joint_states), 1)
        with node_process("simulator") as second:
            assert "already running" in second.output()


def test_as_topic_based_hardware_it_obeys_by_name_and_stamps_by_the_wall_clock(probe):
    with node_process("simulator", hardware="pybullet"):
        states, imus = probe.collect(topics.HARDWARE_STATES), probe.collect(ROBOT.imu)
        commands = probe.matched_publisher(topics.HARDWARE_COMMANDS)

        def command(knee):
            commands.publish(JointState(name=["knee", "hip"], position=[knee, 0.0]))
            return states and states[-1].position[1]

        command(math.nan)  # as before a controller is active
        probe.until(lambda: (command(0.5) or 0) > 0.45)
        assert states[-1].position[0] == pytest.approx(0, abs=0.02)
        assert abs(stamp(imus) - time.time_ns()) < 60e9
        assert not probe.count_publishers("joint_states") + probe.count_publishers("/clock")
