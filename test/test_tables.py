"""Tables from other people's programs give the skill of the clean table, or name the cause."""

import math

import numpy as np
import pytest
from scipy.spatial.transform import Rotation
from support import hrl, task_of

from hrl_control import PoseDMP, load
from hrl_control.core.errors import UserError
from hrl_control.primitives import demonstration, lines
from hrl_control.primitives.basis import minimum_jerk
from hrl_control.primitives.fitting import fit
from hrl_control.primitives.from_table import read_table

T = np.linspace(0, 2, 41)
S, N = minimum_jerk(T / 2), np.arange(41)
XYZ = np.c_[0.3 + 0.1 * S, 0 * S, 0.2 + 0 * S]
RPY = np.c_[math.pi + 0.02 * np.sin(9 * T), 0.2 * S, -3 - 0.5 * S]
TURNS = Rotation.from_euler("xyz", RPY)
FLIPPED = TURNS.as_quat() * np.where(N % 7 < 3, 1, -1)[:, None]


def text(header, *columns):
    rows = np.column_stack(columns)
    cells = (["" if math.isnan(x) else f"{x:.15g}" for x in row] for row in rows)
    return "\n".join([header, *map(",".join, cells)]) + "\n"


def wrapped(angle, low=-math.pi, turn=math.tau):
    return (angle - low) % turn + low


@pytest.fixture
def read(tmp_path):
    def run(content, **options):
        (tmp_path / "demo.csv").write_text(content, "utf-8")
        shown = read_table(tmp_path / "demo.csv", **options)
        return shown[0] if len(shown) == 1 else shown

    return run


def assert_shows(shown, names, *columns):
    assert shown.names == tuple(names.split(","))
    assert shown.t == pytest.approx(T, abs=1e-5)
    assert shown.position == pytest.approx(np.column_stack(columns), abs=1e-9)


DEGREES = "a (deg)", "a [°]", "a°", "a_deg", "a in degrees", "aDeg", "a / deg", "a (Degrees)"
UNITS = dict.fromkeys(
    (*DEGREES, "a (left) [deg]", "a (angle, deg)", "a （deg）", "deg_a"), 180 / math.pi
)
UNITS |= dict.fromkeys(("a [mm]", "a_mm", "a / mm", "a/mm", "a (mrad)", "a (millimetres)"), 1000)
UNITS |= {"a_cm": 100, "a (inch)": 1 / 0.0254, "a [in]": 1 / 0.0254, "a (rev)": 1 / math.tau}
UNITS |= dict.fromkeys(("a (left)", "a_rad", "a (m)", "a [-]"), 1)


@pytest.mark.parametrize(("heading", "scale"), UNITS.items())
def test_an_axis_is_converted_to_rad_or_m(read, heading, scale):
    assert_shows(read(text(f'time,"{heading}"', T, scale * S)), "a", S)


@pytest.mark.parametrize("units", ["msec,degrees,cm", "[ms],[°],[cm]", "(ms),(deg),(cm),"])
def test_a_row_of_units_counts(read, units):
    shown = read(text(f"time,a,b\n{units}", 1000 * T, np.degrees(S), 100 * S))
    assert_shows(shown, "a,b", S, S)


@pytest.mark.parametrize(
    "name", ["joint[0]", "base_turn", "knee_hr", "link_a", "cm_x", "index", "current_position"]
)
def test_a_name_that_only_looks_special_is_an_axis(read, name):
    assert_shows(read(text(f"time,{name}", T, S)), name, S)


TIMES = dict.fromkeys(("time (msec)", "time_ms", "timeMs", "t / ms", "millis", "Time in ms"), 1e3)
TIMES |= dict.fromkeys(("time (usec)", "t [µs]", "t [μs]", "timestamp_microseconds"), 1e6)
TIMES |= {"time (nsec)": 1e9, "time (minutes)": 1 / 60, "t_min": 1 / 60, "time [h]": 1 / 3600}
TIMES |= {"time_s": 1, "capture_time": 1, "time (ms since boot)": 1e3, "elapsed (s)": 1}
TIMES |= {"timems": 1e3, "time (mS)": 1e3, "time_from_start": 1}


@pytest.mark.parametrize(("heading", "scale"), TIMES.items())
def test_a_time_is_converted_to_seconds(read, heading, scale):
    assert_shows(read(text(f"{heading},a", scale * T, S)), "a", S)


@pytest.mark.parametrize(
    "pair", ["sec,nanosec", "header.stamp.secs,header.stamp.nsecs", "stamp_sec,stamp_nsec"]
)
def test_seconds_and_nanoseconds_are_one_time(read, pair):
    stamps = np.divmod(1_800_000_000 * 10**9 + (N + 7) * 50_000_000, 10**9)
    assert_shows(read(text(f"{pair},a", *stamps, S)), "a", S)


COUNTERS = "frame", "Frame #", "frame_index", "idx", "step", "Unnamed: 0", "time_step", "Bild"
RATES = "a_vel", "a (rad/s)", "a (Nm)", "a_deg_s", "/joint_states/a/velocity", "a.effort", "dq0"


@pytest.mark.parametrize("name", [*COUNTERS, "episode_index", *RATES])
def test_counters_velocities_and_efforts_are_no_axes(read, name):
    other = N if name in COUNTERS else S if name in RATES else 0 * N
    assert_shows(read(text(f"{name},time,a", other, T, S)), "a", S)


@pytest.mark.parametrize(
    ("heading", "angle", "low", "turn", "factor"),
    [
        ("a", 2.8 + 0.8 * S, -math.pi, math.tau, 1),
        ("a", 0.3 - 14 * S, 0, math.tau, 1),
        ("a", 350 + 40 * S, 0, 360, 1),
        ("a (deg)", -170 - 40 * S, -180, 360, math.pi / 180),
        ("a", 3.14 + 0.01 * np.sin(40 * T), -math.pi, math.tau, 1),
    ],
)
def test_a_wrapped_angle_is_unwrapped(read, heading, angle, low, turn, factor):
    assert_shows(read(text(f"t,{heading}", T, wrapped(angle, low, turn))), "a", factor * angle)


@pytest.mark.parametrize(("heading", "size"), [("a", 100), ("a", 255), ("a", 6), ("a (m)", 6.28)])
def test_a_real_step_is_kept(read, heading, size):
    assert_shows(read(text(f"t,{heading}", T, size * (T > 1))), "a", size * (T > 1))


def test_takes_on_either_side_of_a_wrap_are_averaged_on_one_side(read):
    skill = fit([read(text("t,a", T, wrapped(start + S))) for start in (3.13, 3.15)])
    assert (skill.start[0], skill.goal[0]) == pytest.approx((3.14, 4.14))


def each(form, components):
    return ",".join(map(form.format, components))


POSES = [
    (each("position.{}", "xyz"), each("orientation.{}", "xyzw"), FLIPPED, {}),
    (each("/a/pose/position/{}", "xyz"), each("/a/pose/orientation/{}", "xyzw"), FLIPPED, {}),
    (each("field.pose.position.{}", "xyz"), each("field.pose.orientation.{}", "xyzw"), FLIPPED, {}),
    (each("translation.{}", "xyz"), each("rotation.{}", "xyzw"), FLIPPED, {}),
    ("px,py,pz", each("quat_{}", "wxyz"), np.roll(FLIPPED, 1, axis=1), {}),
    ("x,y,z", each("q_{}", "xyzw") + ",roll,pitch,yaw", np.c_[FLIPPED, RPY], {}),
    ("x,y,z", "q0,q1,q2,q3", FLIPPED, {"quaternion": ["q0", "q1", "q2", "q3"]}),
    ("x,y,z", "roll,pitch,yaw", wrapped(RPY), {}),
    ("ee_x,ee_y,ee_z", each("ee_{}_deg", ["yaw", "pitch", "roll"]), np.degrees(RPY[:, ::-1]), {}),
    ("x,y,z", each("euler_{}", "xyz"), RPY, {}),
    ("x,y,z", "rx,ry,rz", RPY, {"angles": "rpy"}),
    ("x,y,z", "rx,ry,rz", TURNS.as_rotvec(), {"angles": "rotvec"}),
]


@pytest.mark.parametrize(("position", "orientation", "values", "options"), POSES)
def test_an_orientation_makes_a_pose(read, position, orientation, values, options):
    skill = fit([read(text(f"time,{position},{orientation}", T, XYZ, values), **options)])
    assert isinstance(skill, PoseDMP)
    assert skill.names[:-4] == ("x", "y", "z")
    path = skill.rollout(0.05).position
    assert path[:, :3] == pytest.approx(XYZ, abs=1e-4)
    assert (Rotation.from_quat(path[:, 3:]) * TURNS.inv()).magnitude().max() < 0.005


@pytest.mark.parametrize("names", ["q0,q1,q2,q3", "knee,hip_roll,hip_pitch,hip_yaw"])
def test_joints_are_no_orientation(read, names):
    shown = read(text(f"t,{names}", T, S, S, S, S))
    assert not shown.pose
    assert_shows(shown, names, S, S, S, S)


def lerobot(form, episodes=1, tasks=1):
    rows = [
        f"{form.format(s + 0.1, 0.1)},{form.format(s + e, -s)},{t},{n},{e},{e % tasks}"
        for e in range(episodes)
        for n, t, s in zip(N, T, S, strict=True)
    ]
    header = "action,observation.state,timestamp,frame_index,episode_index,task_index"
    return "\n".join([header, *rows])


VECTORS = "[{} {}]", '"[{}, {}]"', "[{},{}]", '"[ {}\n  {} ]"', '"array([{}, {}], dtype=float32)"'


@pytest.mark.parametrize("form", [*VECTORS, '"[np.float32({}), np.float32({})]"'])
def test_a_lerobot_table_gives_its_state(read, form, monkeypatch):
    monkeypatch.setattr(lines, "BLOCK", 500)
    assert_shows(read(lerobot(form)), "observation.state[0],observation.state[1]", S, -S)
    shown = read(lerobot(form), columns=["action"])
    assert_shows(shown, "action[0],action[1]", S + 0.1, 0.1 + 0 * S)


def test_each_episode_is_a_demonstration(read):
    skill = fit(read(lerobot("[{} {}]", episodes=3)))
    assert [skill.duration, *skill.start, *skill.goal] == pytest.approx([2, 1, 0, 2, -1])


def test_the_rows_of_several_topics_are_merged(read):
    arm, finger = "/joint_states/shoulder/position", "/gripper/joint_states/finger/position"
    rows = np.full((52, 5), np.nan)
    rows[:41, :4] = np.c_[T, T + 50, wrapped(3 + S), S]
    rows[41:, 0], rows[41:, 4] = T[::4] + 0.013, 0.04 * S[::4]
    rows = rows[np.argsort(rows[:, 0])]
    header = f"__time,/joint_states/header/stamp,{arm},/joint_states/shoulder/velocity,{finger}"
    shown = read(text(header, rows))
    assert shown.names == ("shoulder", "finger")
    assert shown.position[:, 0] == pytest.approx(3 + np.interp(shown.t, T, S))
    assert [shown.t[-1], shown.position[-1, 1]] == pytest.approx([2.013, 0.04])
    assert_shows(read(text(header, rows), columns=[arm]), "shoulder", 3 + S)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (text("time (fortnights),a", T, S), "unknown unit 'fortnights'"),
        (text("time / jiffy,a", T, S), "unknown unit 'jiffy'"),
        (text("t,a", T, np.where(N == 5, 3.4e38, S)), "row 7 has a value over"),
        (text("time_ticks,a", N, S), "unknown unit 'ticks'"),
        (text("time (10 ms),a", N, S), "unknown unit '10 ms'"),
        (text("t,a (counts)", T, S), "in 'counts'"),
        (text("t,a_ticks", T, S), "in 'ticks'"),
        (text("t,a [%]", T, S), "in '%'"),
        (text("t,a (deg x 100)", T, S), "in 'deg x 100'"),
        (text("t,a\ns,furlong", T, S), "in 'furlong'"),
        (text("t,a (rad/s)", T, S), "holds a position"),
        (text("t,x,y,z,rx,ry,rz", T, XYZ, RPY), "--angles"),
        (text("t,x,y,z,roll,pitch,yaw", T, XYZ, np.degrees(RPY)), "roll \\(deg\\)"),
        (text("t,x,y,z,q0,q1,q2,q3", T, XYZ, FLIPPED), "--quaternion"),
        (
            text(f"t,{each('l_q{}', 'xyzw')},{each('r_q{}', 'xyzw')}", T, FLIPPED, FLIPPED),
            "several",
        ),
        (text("__time,a,b", T, S, np.where(N == 5, np.nan, S)), "row 7 has no value"),
        (text("t,a,b", T, S, np.where(N > 20, np.nan, S)), "row 23 has no value"),
        (lerobot("[{} {}]", episodes=2, tasks=2), "several tasks"),
        (lerobot("[{} {}]").replace("[0.5 -0.5]", "[0.5]"), "row 22 has no vector of 2"),
    ],
    ids=lambda value: value[:24],
)
def test_what_is_ambiguous_is_refused_by_name(read, content, reason):
    with pytest.raises(UserError, match=reason):
        read(content)


def test_a_long_table_is_read_in_blocks_and_fitted_from_a_part(read, monkeypatch):
    monkeypatch.setattr(lines, "BLOCK", 5000)
    monkeypatch.setattr(demonstration, "MAX_SAMPLES", 500)
    t = np.linspace(0, 2, 4001)
    content = text("t,a", t, minimum_jerk(t / 2))
    shown = read(content)
    assert (len(shown.t), len(shown.thinned().t) <= 500) == (4001, True)
    assert fit([shown]).rollout(0.05).position[:, 0] == pytest.approx(S, abs=1e-5)
    with pytest.raises(UserError, match="row 3003 has 'oops'"):
        read(content.replace("\n1.5,", "\n\n1.5,oops\n1.5,"))


def test_a_table_as_a_move_is_the_taught_skill(tmp_path):
    table, skill = tmp_path / "hand.csv", tmp_path / "hand.yaml"
    table.write_text(text("t_ms,x_mm,y_mm,z_mm,roll,pitch,yaw", 1e3 * T, 1e3 * XYZ, wrapped(RPY)))
    assert hrl("teach", table, "--out", skill) == 0
    task = task_of("pick_place", {"subgoals.moves.place.skill": str(table)})
    (move,) = (move for move in task.moves if move.name == "place")
    assert np.array_equal(move.dmp.weights, load(skill).weights)
    assert move.orientation == pytest.approx(load(skill).start[-4:])
