import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.integrate import cumulative_trapezoid
from scipy.spatial.transform import Rotation

from hrl_control import DMP, Avoidance, Obstacle, PoseDMP, RhythmicDMP, chain, load, save
from hrl_control.core.errors import UserError
from hrl_control.primitives.basis import minimum_jerk

T = np.linspace(0, 2, 201)
S_CURVE = minimum_jerk(T / 2)
coordinate = st.floats(-3, 3)
points = st.tuples(coordinate, coordinate)


def curve(t):
    return np.c_[minimum_jerk(t / 2), 0.3 * np.sin(np.pi * t) ** 2]


def turning(angle, axis=(0.6, 0, 0.8)):
    wobble = Rotation.from_rotvec(np.outer(curve(T)[:, 1], (0, 1, 0)))
    turns = wobble * Rotation.from_rotvec(np.outer(angle * S_CURVE, axis))
    return np.c_[curve(T), S_CURVE, (turns * Rotation.from_rotvec((1, 0, 1))).as_quat()]


def angles_between(poses, others):
    return (
        Rotation.from_quat(poses[..., 3:]) * Rotation.from_quat(others[..., 3:]).inv()
    ).magnitude()


@pytest.fixture(scope="module")
def dmp():
    return DMP.fit(T, curve(T))


@given(start=points, goal=points, duration=st.floats(0.1, 10), dt=st.floats(0.001, 20))
def test_it_goes_from_rest_at_any_start_to_rest_at_any_goal(dmp, start, goal, duration, dt):
    rollout = dmp.rollout(dt, start, goal, duration)
    assert rollout.position[[0, -1]] == pytest.approx(np.array([start, goal]), abs=1e-9)
    assert rollout.velocity[[0, -1]] == pytest.approx(0, abs=1e-9)
    assert rollout.t[-1] == duration
    assert (np.diff(rollout.t) > 0).all()


def test_velocity_and_acceleration_are_the_derivatives(dmp):
    t, position, velocity, acceleration = dmp.rollout(0.0005, goal=[2, 1], velocity=[1, -1])
    for integral, rate in ((position, velocity), (velocity, acceleration)):
        summed = integral[0] + cumulative_trapezoid(rate, t, axis=0, initial=0)
        assert summed == pytest.approx(integral, abs=2e-3)


def test_stepping_agrees_with_a_roll_out_whatever_the_step(dmp):
    motion, rollout = dmp.begin(velocity=[1, 0]), dmp.rollout(0.001, velocity=[1, 0])
    steps = [motion.step(0.1).position for _ in range(19)]
    assert np.array(steps) == pytest.approx(rollout.position[100:2000:100], abs=1e-9)


def test_a_bump_that_ends_where_it_began_survives_a_moved_goal():
    bump = 0.3 * np.sin(np.pi * T / 2) ** 2
    dmp = DMP.fit(T, bump)
    assert dmp.rollout(0.01).position[:, 0] == pytest.approx(bump, abs=1e-4)
    assert dmp.rollout(goal=[0.001]).position.max() == pytest.approx(0.3, abs=0.001)


@given(coordinate)
def test_an_s_curve_to_another_goal_does_not_overshoot(goal):
    position = DMP.fit(T, S_CURVE).rollout(0.01, goal=[goal]).position[:, 0]
    assert position == pytest.approx(goal * S_CURVE, abs=1e-3)


def test_an_axis_that_only_trembled_moves_smoothly_to_a_far_goal():
    tremble = np.random.default_rng(0).normal(0, 1e-4, len(T))
    rollout = DMP.fit(T, tremble).rollout(0.01, goal=[1])
    assert rollout.position[:, 0] == pytest.approx(S_CURVE, abs=0.02)


@pytest.mark.parametrize("duration", [1, 4])
def test_another_duration_keeps_the_path(dmp, duration):
    position = dmp.rollout(duration / 200, duration=duration).position
    assert position == pytest.approx(curve(T), abs=1e-3)


@pytest.mark.parametrize("gap", [0.1, 0.9, 1.65])
def test_the_fit_does_not_depend_on_the_sampling(gap):
    uneven = np.sort(np.r_[0, np.random.default_rng(0).uniform(0, 2, 300), 2])
    uneven = uneven[(uneven < gap) | (uneven > gap + 0.2)]
    for t in (np.linspace(0, 2, 101), np.linspace(0, 2, 2001), uneven):
        position = DMP.fit(t + 1.7e9, curve(t)).rollout(0.01).position
        assert position == pytest.approx(curve(T), abs=2e-3)


def test_demonstrations_of_different_length_and_goal_make_one_primitive():
    times = [np.linspace(0, seconds, 50 * seconds) for seconds in (1, 2, 3)]
    dmp = DMP.fit(times, [t[-1] * minimum_jerk(t / t[-1]) for t in times])
    assert dmp.rollout(0.01).position[:, 0] == pytest.approx(2 * S_CURVE, abs=1e-3)


def test_a_goal_that_moves_mid_motion_is_reached_without_a_jump(dmp):
    motion, states = dmp.begin(), []
    while not motion.done:
        if len(states) == 1500:
            motion.goal = [0.5, 0.5]
        states.append(motion.step(0.001))
    position, velocity, _ = np.transpose(states, (1, 0, 2))
    assert position[-1] == pytest.approx([0.5, 0.5])
    assert np.abs(np.diff(velocity, axis=0)).max() < 0.05


def test_the_phase_waits_for_a_robot_at_a_fifth_of_the_speed(dmp):
    def follow(waiting):
        motion, robot, path = dmp.begin(), np.zeros(2), []
        motion.max_lag = 0.02
        for _ in range(3000):
            gap = motion.step(0.01, robot if waiting else None).position - robot
            robot = robot + gap * min(1, 0.002 / (np.linalg.norm(gap) or 1))
            path.append(robot)
        assert robot == pytest.approx([1, 0], abs=1e-3)
        return np.linalg.norm(curve(T)[:, None] - path, axis=2).min(axis=1).max()

    assert follow(waiting=True) < 0.02 < 0.1 < follow(waiting=False)


@given(st.floats(0.25, 0.75), st.sampled_from([0.0, 0.01, -0.05]), st.floats(0.5, 4))
def test_it_goes_round_a_ball_even_head_on(x, y, duration):
    line = DMP.straight(np.zeros(2), np.array([1.0, 0]), duration)
    rollout = line.rollout(0.01, coupling=Avoidance([Obstacle((x, y), 0.1)]))
    assert np.linalg.norm(rollout.position - (x, y), axis=1).min() > 0.099
    assert rollout.position[-1] == pytest.approx([1, 0])


def test_a_far_obstacle_changes_nothing_and_a_wall_stops_it(dmp):
    far = dmp.rollout(0.01, coupling=Avoidance([Obstacle((0.5, 2), 0.1)]))
    assert far.position == pytest.approx(dmp.rollout(0.01).position)
    walled = dmp.rollout(0.01, coupling=Avoidance([Obstacle((0.6, 0), size=(0.2, 10))]))
    assert 0.49 < walled.position[:, 0].max() < 0.501


@pytest.mark.parametrize("overlap", [0, 0.7])
def test_a_chain_has_rising_times_no_jump_in_velocity_and_ends_at_rest(dmp, overlap):
    rollout = chain([dmp, dmp], goals=[None, [2, 1]], overlap=overlap)
    assert (np.diff(rollout.t) > 0).all()
    assert np.abs(np.diff(rollout.velocity, axis=0)).max() < 0.02
    assert rollout.position[-1] == pytest.approx([2, 1])
    assert not rollout.velocity[-1].any()
    assert (np.linalg.norm(rollout.velocity[100:-400], axis=1).min() > 0.05) == bool(overlap)


@pytest.mark.parametrize("angle", [1.0, 4.5])
def test_a_pose_is_reproduced_whatever_the_quaternions_signs(angle):
    poses = turning(angle)
    poses[100:, 3:] *= -1
    rollout = PoseDMP.fit(T, poses).rollout(0.01)
    assert angles_between(rollout.position, poses).max() < 2e-3
    assert np.linalg.norm(rollout.position[:, 3:], axis=1) == pytest.approx(1)
    turns = Rotation.from_quat(poses[:, 3:])
    spin = (turns[2:] * turns[:-2].inv()).as_rotvec() / 0.02
    assert rollout.velocity[1:-1, 3:] == pytest.approx(spin, abs=0.03)


def test_a_goal_that_is_minus_the_start_means_no_rotation():
    poses = np.c_[np.zeros((201, 3)), Rotation.from_rotvec(np.outer(S_CURVE, (0, 0, 2))).as_quat()]
    rollout = PoseDMP.fit(T, poses).rollout(0.01, start=poses[50], goal=-poses[50])
    assert angles_between(rollout.position, poses[50]).max() < 1e-3


@given(st.integers(0, 1000))
def test_a_pose_reaches_any_goal_even_one_given_on_the_way(seed):
    start, goal, other = np.c_[np.eye(3), Rotation.random(3, seed).as_quat()]
    motion = PoseDMP.fit(T, turning(1.0)).begin(start, other)
    assert angles_between(motion.step(0).position, start) < 1e-6
    motion.step(1, measured=start)
    motion.goal = goal
    assert angles_between(motion.run(0.05).position[-1], goal) < 1e-6


def test_a_rhythm_draws_in_any_start_and_takes_a_new_centre_period_and_size():
    def wave(t):
        return np.c_[np.sin(math.tau * t), np.cos(2 * math.tau * t)]

    t = np.linspace(0, 1.7, 300)
    rhythm = RhythmicDMP.fit(t, wave(t / 0.5), period=0.5)
    assert rhythm.rollout(0.005).position == pytest.approx(wave(np.linspace(0, 1, 101)), abs=1e-3)
    late = rhythm.scaled(2).begin([5, 5], [1, 1], duration=2).run(0.01, seconds=10)
    assert late.position[0] == pytest.approx([5, 5])
    assert late.position[400:] == pytest.approx(1 + 2 * wave(late.t[400:] / 2), abs=2e-3)


@pytest.mark.parametrize("kind", [DMP, PoseDMP, RhythmicDMP])
def test_a_saved_skill_moves_the_same(tmp_path, kind):
    primitive = kind.fit(T, turning(1.0))
    save(primitive, tmp_path / "skill.yaml")
    loaded = load(tmp_path / "skill.yaml")
    assert loaded.names == primitive.names
    assert loaded.rollout().position == pytest.approx(primitive.rollout().position, abs=1e-12)


def test_a_skill_of_format_1_keeps_its_meaning(tmp_path):
    text = "version: 1\nkind: discrete\nnames: [a]\nduration: 2\nstart: [0]\ngoal: [1]\n"
    text += "weights: [[0], [1]]"
    (tmp_path / "skill.yaml").write_text(text)
    assert load(tmp_path / "skill.yaml").rollout(0.01).position[:, 0] == pytest.approx(S_CURVE)


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda _: DMP.fit([0, 1], [0, 1]), "at least 3 rows"),
        (lambda _: DMP.fit([0, 1, 2], [0, math.nan, 1]), "row 1 has a NaN"),
        (lambda _: DMP.fit([0, 2, 1], [0, 1, 1]), "backwards at row 2"),
        (lambda _: DMP.fit(T, curve(T).T), "shaped"),
        (lambda _: DMP.fit(T, S_CURVE, n_weights=10**9), "2 to 1000 weights"),
        (lambda _: PoseDMP.fit(T, np.zeros((201, 7))), "length 0"),
        (lambda dmp: dmp.rollout(goal=[1]), "goal needs 2"),
        (lambda dmp: dmp.rollout(duration=0), "duration must be"),
        (lambda dmp: dmp.rollout(dt=1e-12), "at most"),
        (lambda dmp: dmp.begin().step(math.nan), "finite"),
    ],
)
def test_bad_input_is_refused_with_the_cause(dmp, call, reason):
    with pytest.raises(UserError, match=reason):
        call(dmp)
