import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rclpy.serialization import deserialize_message, serialize_message
from sensor_msgs.msg import Imu, JointState
from std_msgs.msg import Float64MultiArray
from support import task_of

from hrl_control import cdr
from hrl_control.contract import Ending, Outcome, Phase, SubGoal
from hrl_control.nodes import messages
from hrl_control.nodes.sensing import Sensing

TICK = 10_000_000
NAMES, TASK = ["hip", "knee"], task_of()
number, count = st.floats(allow_nan=False, allow_infinity=False), st.integers(0, 2**60)
pair = st.tuples(number, number)


def over_the_wire(message):
    return deserialize_message(serialize_message(message), type(message))


@given(
    st.builds(
        SubGoal, count, count, st.sampled_from(Phase), st.integers(0, 11), pair, st.booleans()
    )
)
def test_a_sub_goal_arrives_exactly(subgoal):
    message = over_the_wire(messages.pack_subgoal(subgoal, TASK, 0))
    assert messages.unpack_subgoal(message, TASK) == subgoal


@given(
    st.builds(Outcome, count, st.sampled_from(Ending), st.booleans(), count, count, number, pair)
)
def test_an_outcome_arrives_exactly(outcome):
    message = over_the_wire(messages.pack_outcome(outcome, NAMES))
    assert messages.unpack_outcome(message, NAMES) == outcome


def test_a_target_that_is_not_finite_is_malformed():
    message = messages.pack_subgoal(SubGoal(1, 1, Phase.PURSUE, 0, (math.nan, 0)), TASK, 0)
    with pytest.raises(messages.MALFORMED):
        messages.unpack_subgoal(message, TASK)


def joints(tick, velocity=None, **positions):
    values = list(positions.values())
    message = JointState(name=list(positions), position=values, velocity=velocity or values)
    message.header.stamp = messages.to_stamp(round(tick * TICK))
    return serialize_message(message)


@pytest.mark.parametrize(
    "parts",
    [
        [{"knee": 2.0, "hip": 1.0}],
        [{"finger": 9.0, "hip": 1.0, "knee": 2.0}],
        [{"knee": 2.0}, {"finger": 9.0}, {"hip": 1.0}],
        [{"hip": math.nan, "knee": 2.0}, {"hip": 1.0}],
    ],
)
def test_joints_are_matched_by_name_over_any_messages(parts):
    sensing = Sensing(NAMES, TICK, imu=False)
    *early, last = (sensing.add_joints(joints(1, **part)) for part in parts)
    assert not any(early)
    assert last.position == (1.0, 2.0)


@given(st.text("abc", max_size=20))
def test_a_serialised_imu_is_read_whatever_its_frame(frame):
    sensing, imu = Sensing(NAMES, TICK, imu=True), Imu()
    imu.header.frame_id, imu.header.stamp = frame, messages.to_stamp(TICK)
    imu.orientation.x, imu.orientation.w = 0.6, 0.8
    imu.angular_velocity.y, imu.linear_acceleration.z = 2.0, 9.0
    sensing.add_imu(serialize_message(imu))
    seen = sensing.add_joints(joints(1, hip=1.0, knee=2.0))
    assert seen.imu == ((0.6, 0, 0, 0.8), (0, 2, 0), (0, 0, 9))


words, numbers = st.text("abé", max_size=12), st.lists(number, max_size=4)


@given(words, st.lists(words, max_size=4), numbers, numbers)
def test_a_joint_state_is_read_as_rclpy_wrote_it(frame, names, position, velocity):
    message = JointState(name=names, position=position, velocity=velocity)
    message.header.frame_id = frame
    expected = [name.encode() for name in names], tuple(position), tuple(velocity)
    assert cdr.joints_of(serialize_message(message)) == expected


@given(words, numbers)
def test_rclpy_reads_a_command_as_it_was_written(label, values):
    message = deserialize_message(cdr.labelled_array(label, values), Float64MultiArray)
    assert message.data.tolist() == values
    assert [(each.label, each.size) for each in message.layout.dim] == [(label, len(values))]


def test_an_observation_waits_for_a_fresh_imu_with_an_orientation():
    sensing, imu = Sensing(NAMES, TICK, imu=True, in_step=True), Imu()
    assert not sensing.add_imu(serialize_message(imu))
    assert not sensing.add_joints(joints(1, hip=1.0, knee=2.0))
    imu.header.stamp, imu.orientation.w = messages.to_stamp(TICK), 0.0
    assert not sensing.add_imu(serialize_message(imu))
    imu.orientation.w = 1.0
    assert sensing.add_imu(serialize_message(imu)).time == TICK


def test_an_overtaken_message_is_dropped_and_a_rewound_clock_is_followed():
    sensing = Sensing(NAMES, TICK, imu=False)
    ticks = [50, 52, 51, 52, 53, 1, 2, 3, 4]
    seen = [sensing.add_joints(joints(tick, hip=1.0, knee=2.0)) for tick in ticks]
    assert [each.time // TICK for each in seen if each] == [50, 52, 53, 3, 4]


def test_a_missing_velocity_is_estimated():
    sensing, later = Sensing(NAMES, TICK, imu=False), joints(2, [math.nan], hip=1.01, knee=2.0)
    sensing.add_joints(joints(1, hip=1.0, knee=2.0))
    assert sensing.add_joints(later).velocity == pytest.approx((1, 0))


@pytest.mark.parametrize("spacing", [0.1, 0.4, 1])
def test_a_faster_or_jittery_broadcaster_gives_the_control_rate(spacing):
    sensing, random = Sensing(NAMES, TICK, imu=False), np.random.default_rng(0)
    ticks = np.arange(1, 1001, spacing) + random.uniform(-0.1, 0.1, round(1000 / spacing)) * spacing
    seen = [sensing.add_joints(joints(tick, hip=1.0, knee=2.0)) for tick in ticks]
    assert sum(map(bool, seen)) == pytest.approx(1000, abs=5)
