import math

import numpy as np
import pytest
from geometry_msgs.msg import PoseStamped
from hypothesis import given
from hypothesis import strategies as st
from rclpy.serialization import deserialize_message, serialize_message
from sensor_msgs.msg import Imu, JointState
from std_msgs.msg import Float64MultiArray
from support import task_of

from hrl_control.bags import cdr
from hrl_control.core.contract import Ending, Outcome, Phase, SubGoal
from hrl_control.nodes.io import messages
from hrl_control.nodes.io.observations import Observations
from hrl_control.subgoals.catalogue import build_space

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
    message = over_the_wire(messages.pack_subgoal(subgoal, build_space(TASK), 0))
    assert messages.unpack_subgoal(message, build_space(TASK)) == subgoal


@given(
    st.builds(Outcome, count, st.sampled_from(Ending), st.booleans(), count, count, number, pair)
)
def test_an_outcome_arrives_exactly(outcome):
    message = over_the_wire(messages.pack_outcome(outcome, NAMES))
    assert messages.unpack_outcome(message, NAMES) == outcome


def test_a_target_that_is_not_finite_is_malformed():
    message = messages.pack_subgoal(
        SubGoal(1, 1, Phase.PURSUE, 0, (math.nan, 0)), build_space(TASK), 0
    )
    with pytest.raises(messages.MALFORMED):
        messages.unpack_subgoal(message, build_space(TASK))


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
    sensing = Observations(NAMES, TICK, imu=False)
    *early, last = (sensing.add_joints(joints(1, **part)) for part in parts)
    assert not any(early)
    assert last.position == (1.0, 2.0)


@given(st.text("abc", max_size=20))
def test_a_serialised_imu_is_read_whatever_its_frame(frame):
    sensing, imu = Observations(NAMES, TICK, imu=True), Imu()
    imu.header.frame_id, imu.header.stamp = frame, messages.to_stamp(TICK)
    imu.orientation.x, imu.orientation.w = 0.6, 0.8
    imu.angular_velocity.y, imu.linear_acceleration.z = 2.0, 9.0
    sensing.add_imu(serialize_message(imu))
    seen = sensing.add_joints(joints(1, hip=1.0, knee=2.0))
    assert seen.imu == ((0.6, 0, 0, 0.8), (0, 2, 0), (0, 0, 9))


words, numbers = st.text("abé", max_size=12), st.lists(number, max_size=4)


@given(words, st.lists(words, max_size=4), numbers, numbers, numbers)
def test_a_joint_state_is_read_as_rclpy_wrote_it(frame, names, position, velocity, effort):
    message = JointState(name=names, position=position, velocity=velocity, effort=effort)
    message.header.frame_id = frame
    expected = [name.encode() for name in names], *map(tuple, (position, velocity, effort))
    assert cdr.joints_of(serialize_message(message)) == expected
    assert cdr.frame_of(serialize_message(message)) == frame


@given(words, numbers)
def test_rclpy_reads_a_command_as_it_was_written(label, values):
    message = deserialize_message(cdr.labelled_array(label, values), Float64MultiArray)
    assert message.data.tolist() == values
    assert [(each.label, each.size) for each in message.layout.dim] == [(label, len(values))]


def test_an_observation_waits_for_a_fresh_imu_with_an_orientation():
    sensing, imu = Observations(NAMES, TICK, imu=True, in_step=True), Imu()
    assert not sensing.add_imu(serialize_message(imu))
    assert not sensing.add_joints(joints(1, hip=1.0, knee=2.0))
    imu.header.stamp, imu.orientation.w = messages.to_stamp(TICK), 0.0
    assert not sensing.add_imu(serialize_message(imu))
    imu.orientation.w = 1.0
    assert sensing.add_imu(serialize_message(imu)).time == TICK


def test_an_overtaken_message_is_dropped_and_a_rewound_clock_is_followed():
    sensing = Observations(NAMES, TICK, imu=False)
    ticks = [50, 52, 51, 52, 53, 1, 2, 3, 4]
    seen = [sensing.add_joints(joints(tick, hip=1.0, knee=2.0)) for tick in ticks]
    assert [each.time // TICK for each in seen if each] == [50, 52, 53, 3, 4]


def test_a_missing_velocity_is_estimated():
    sensing, later = Observations(NAMES, TICK, imu=False), joints(2, [math.nan], hip=1.01, knee=2.0)
    sensing.add_joints(joints(1, [math.nan], hip=1.0, knee=2.0))
    assert sensing.add_joints(later).velocity == pytest.approx((1, 0))


def test_a_velocity_comes_from_the_real_changes_of_restamped_readings():
    sensing = Observations(NAMES, TICK, imu=False)
    readings = (joints(k + 1, [math.nan], hip=min(k // 3, 10) * 0.03, knee=0.0) for k in range(50))
    rates = [sensing.add_joints(each).velocity[0] for each in readings]
    assert rates[3:33] == pytest.approx([1] * 30)
    assert not any(rates[36:])


@pytest.mark.parametrize(
    ("covariance", "ticks", "reason"), [(-1.0, 1, "covariance of -1"), (0.0, 500, "ahead")]
)
def test_an_imu_without_orientation_or_from_the_future_is_refused(covariance, ticks, reason):
    sensing, imu = Observations(NAMES, TICK, imu=True), Imu()
    assert not sensing.add_joints(joints(1, hip=1.0, knee=2.0))
    imu.header.stamp, imu.orientation_covariance[0] = messages.to_stamp(ticks * TICK), covariance
    assert not sensing.add_imu(serialize_message(imu))
    assert reason in sensing.refusals["imu"]
    imu.header.stamp, imu.orientation_covariance[0] = messages.to_stamp(TICK), 0.0
    assert sensing.add_imu(serialize_message(imu))


def test_a_pose_is_brought_into_the_roots_frame_or_refused():
    camera = np.array([[0, -1, 0, 1], [1, 0, 0, 0], [0, 0, 1, 2], [0, 0, 0, 1.0]])
    sensing = Observations(NAMES, TICK, imu=False, frames={"base": None, "camera": camera})
    sensing.add_joints(joints(1, hip=1.0, knee=2.0))
    pose = PoseStamped()
    pose.pose.position.x, pose.header.frame_id = 0.5, "other"
    assert not sensing.add_object(serialize_message(pose))
    assert "'other', not in 'base'" in sensing.refusals["object"]
    pose.header.frame_id = "camera"
    seen = sensing.add_object(serialize_message(pose))
    assert seen.object == pytest.approx([1, 0.5, 2, 0, 0, 0.5**0.5, 0.5**0.5])


@pytest.mark.parametrize("spacing", [0.1, 0.4, 1])
def test_a_faster_or_jittery_broadcaster_gives_the_control_rate(spacing):
    sensing, random = Observations(NAMES, TICK, imu=False), np.random.default_rng(0)
    ticks = np.arange(1, 1001, spacing) + random.uniform(-0.1, 0.1, round(1000 / spacing)) * spacing
    seen = [sensing.add_joints(joints(tick, hip=1.0, knee=2.0)) for tick in ticks]
    assert sum(map(bool, seen)) == pytest.approx(1000, abs=5)
