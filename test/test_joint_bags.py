"""Bags with several publishers, several clocks or NaN."""

import math

import numpy as np
import pytest
from rosbags.rosbag2 import Writer

from hrl_control.bags.decoding import typestore
from hrl_control.bags.demonstrations import JOINT_STATE, read_joint_bag
from hrl_control.core.errors import UserError
from hrl_control.primitives.basis import minimum_jerk

WALL = 1_800_000_000
T = np.linspace(0, 2, 101)
S = minimum_jerk(T / 2)
NOISE = np.random.default_rng(0).normal(0, 0.01, 101)


def publish(t, stamps, **joints):
    """Return messages: when each was recorded, its stamp, and its positions by name."""
    t, stamps, *values = np.broadcast_arrays(t, stamps, *joints.values())
    return [
        (came, stamp, dict(zip(joints, row, strict=True)))
        for came, stamp, *row in zip(t, stamps, *values, strict=True)
    ]


ARM = publish(T, WALL + T, arm=S)


@pytest.fixture
def read(tmp_path):
    def run(messages):
        types = typestore().types
        with Writer(tmp_path / "bag", version=8) as bag:
            topic = bag.add_connection("/joint_states", JOINT_STATE, typestore=typestore())
            for came, stamp, joints in sorted(messages, key=lambda message: message[0]):
                time = types["builtin_interfaces/msg/Time"](*divmod(round(stamp * 1e9), 10**9))
                header, none = types["std_msgs/msg/Header"](time, ""), np.empty(0)
                values = np.array([*joints.values()], float)
                state = types[JOINT_STATE](header, list(joints), values, none, none)
                data = typestore().serialize_cdr(state, JOINT_STATE)
                bag.write(topic, WALL * 10**9 + round(came * 1e9), data)
        return read_joint_bag(tmp_path / "bag")

    return run


def assert_follows(shown, name, expected, tolerance=0.002):
    assert shown.t[-1] == pytest.approx(2, abs=0.01)
    position = np.interp(T, shown.t, shown.position[:, shown.names.index(name)])
    assert position == pytest.approx(expected, abs=tolerance)


SAME = {
    "stamps from 0": publish(T, T, arm=S),
    "slow simulation": publish(5 * T, T, arm=S),
    "paused simulation": publish(T + 9 * (T > 1), T, arm=S),
    "no stamps": publish(T, 0, arm=S),
    "stamps come late": publish(T, (WALL + T) * (T > 0.1), arm=S),
    "clock set back": publish(T, WALL + T - 30 * (T > 1.2), arm=S),
    "NaN first": publish(T[:9] - 0.2, WALL + T[:9] - 0.2, arm=np.nan) + ARM,
    "NaN beside a resting joint": publish([-0.1], WALL - 0.1, arm=0, b=np.nan)
    + publish(T, WALL + T, arm=S, b=1),
    "NaN gap": publish(T, WALL + T, arm=np.where(abs(T - 1) < 0.05, np.nan, S)),
    "NaN throughout": publish(T, WALL + T, arm=S, b=np.nan),
    "brief fast gripper": ARM + publish(0.8 + T / 4, WALL + 0.8 + T / 4, finger=0.04),
    "stepping gripper": publish(T, WALL + T, arm=S, finger=100 * (T > 1)),
    "noisy neighbour": publish(T, WALL + T, arm=S, b=NOISE, c=NOISE.round(2)),
    "agreeing relay": ARM + publish(T[::5] + 0.002, WALL + T[::5], arm=S[::5], finger=0),
}


@pytest.mark.parametrize("messages", SAME.values(), ids=SAME)
def test_the_movement_is_that_of_the_clean_bag(read, messages):
    assert_follows(read(messages), "arm", S)


@pytest.mark.parametrize("stamps", [50 + T, WALL + T + 0.6, WALL + T - 3600, 0 * T])
def test_a_joint_on_another_clock_keeps_in_step(read, stamps):
    shown = read(ARM + publish(T[::2] + 0.001, stamps[::2], finger=0.04 * S[::2]))
    assert_follows(shown, "arm", S)
    assert_follows(shown, "finger", 0.04 * S, 1e-4)


@pytest.mark.parametrize("low", [-math.pi, 0])
def test_a_wrapped_joint_is_unwrapped(read, low):
    angle = low + 6 + S
    assert_follows(read(publish(T, T, arm=(angle - low) % math.tau + low)), "arm", angle)


RIVALS = {
    "slower": publish(T[::5] + 0.007, WALL + T[::5] + 0.007, arm=0),
    "rare": publish(T[::50] + 0.007, WALL + T[::50] + 0.007, arm=0),
    "as fast": publish(T + 0.007, WALL + T + 0.007, arm=0.5),
    "faster": publish(t := np.linspace(0, 2, 700), WALL + t, arm=0),
    "offset": publish(T + 0.007, WALL + T + 0.007, arm=S + 0.2),
    "same stamps": publish(T, WALL + T, arm=-S),
    "other clock": publish(T[::5] + 0.007, T[::5], arm=0),
    "afterwards": publish(T + 2.1, WALL + T + 2.1, arm=0, finger=0),
}


@pytest.mark.parametrize("rival", RIVALS.values(), ids=RIVALS)
def test_a_rival_publisher_is_refused(read, rival):
    with pytest.raises(UserError, match="two sources publish 'arm'"):
        read(ARM + rival)


def test_a_long_gap_in_a_movement_is_refused(read):
    with pytest.raises(UserError, match=r"'arm' has no value from 0\.4 to 1\.6 s"):
        read(publish(T, T, arm=np.where(abs(T - 1) < 0.59, np.nan, S)))
