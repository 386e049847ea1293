import math

import pytest
from ros_support import ROBOT, node_process, probing
from rosgraph_msgs.msg import Clock
from std_msgs.msg import Float64MultiArray
from std_srvs.srv import SetBool, Trigger

from hrl_control.nodes import topics
from hrl_control.nodes.messages import from_stamp

TICK = 10_000_000


@pytest.fixture
def probe():
    with probing() as node:
        yield node


def stamp(states):
    return from_stamp(states[-1].header.stamp) if states else -1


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
            assert "already running" in second.communicate(timeout=60)[0]
