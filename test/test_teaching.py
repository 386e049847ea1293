"""`hrl teach` and `hrl rollout`."""

from datetime import UTC, datetime

import numpy as np
import pytest
from PIL import Image
from rosbags.rosbag2 import StoragePlugin, Writer
from rosbags.typesys import Stores, get_typestore
from support import hrl

from hrl_control import PoseDMP, load
from hrl_control.primitives.basis import minimum_jerk

T = np.linspace(0, 2, 41)
Y = np.c_[minimum_jerk(T / 2), -0.3 * np.sin(np.pi * T / 2) ** 2].round(6)


def table(header="time,a,b", row="{t:.2f},{a},{b}", start=0.0, scale=1):
    rows = [
        row.format(t=start + scale * t, a=a, b=b, i=i) for i, (t, a, b) in enumerate(np.c_[T, Y])
    ]
    return "\n".join([header, *rows]) + "\n"


def dated():
    dates = (datetime.fromtimestamp(1.8e9 + t, UTC).isoformat() for t in T)
    return "time,a,b\n" + "".join(f"{d},{a},{b}\n" for d, (a, b) in zip(dates, Y, strict=True))


@pytest.fixture
def teach(tmp_path):
    def run(*texts, options=()):
        paths = [tmp_path / f"demo{number}.csv" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, "utf-8")
        status = hrl("teach", *paths, "--out", tmp_path / "skill.yaml", *options)
        return load(tmp_path / "skill.yaml") if status == 0 else status

    return run


def assert_is_the_movement(skill):
    assert [name.lower() for name in skill.names] in (["a", "b"], ["column_2", "column_3"])
    assert skill.duration == pytest.approx(2, abs=1e-5)
    assert skill.rollout(skill.duration / 40).position == pytest.approx(Y, abs=1e-3)


FORMS = {
    "plain": table(),
    "excel": "\ufeff"
    + table("Time;A;B;", "{t:.2f};{a};{b};").replace(".", ",").replace("\n", "\r\n"),
    "title": table("Demonstration 3, left arm\n,,\ntime (s), a (rad), b (rad)\n") + ",,\n\n",
    "units row": table("time,a,b\nms,rad,rad", scale=1000),
    "spaces": table("", "  {t:.2f}   {a} {b}"),
    "comment": table("# t a b", "{t:.2f} {a} {b}"),
    "tabs": table("a\tb\tt\tnote", "{a}\t{b}\t{t:.2f}\tok"),
    "quoted": table('"time","a","b"', '"{t:.2f}","{a}","{b}"'),
    "index": table(",time,a,b", "{i},{t:.2f},{a},{b}"),
    "epoch": table("timestamp,a,b", start=1.8e9),
    "epoch ns": table("stamp,a,b", "{t:.0f},{a},{b}", 1.8e18, 1e9),
    "dates": dated(),
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_a_table_as_people_save_it_gives_the_same_skill(teach, text):
    assert_is_the_movement(teach(text))


def test_columns_are_chosen_and_matched_by_name(teach):
    first = table("clock,b,a,c", "{t:.2f},{b},{a},7")
    second = table("A,clock,B", "{a},{t:.2f},{b}")
    assert_is_the_movement(teach(first, second, options=["--columns", "a,b", "--time", "clock"]))
    assert_is_the_movement(teach(table("a,b", "{a},{b}"), options=["--rate", 20]))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("time,a\n0,0\n1,1\n", "ends at row 3"),
        (table().replace("0.10,0.001158", "0.10,NaN"), "row 4 has a NaN"),
        (table().replace("0.10,0.001158", "0.10,"), "row 4 has no value in column 'a'"),
        (table().replace("0.00,0.0", "0.00,n/a"), "row 2 has 'n/a'"),
        (table().replace("0.15,", "0.01,"), "backwards at row 5"),
        (table(row="{t:.0f},{a},{b}"), "more digits"),
        (table("a,b", "{a},{b}"), "name it with --time"),
        (table().replace(".", ","), "decimal commas"),
        (table("time,a,a"), "different names"),
        ("", "no rows"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_table_is_refused_by_its_row(teach, capsys, tmp_path, text, reason):
    assert teach(text) == 2
    assert reason in capsys.readouterr().err
    assert not (tmp_path / "skill.yaml").exists()


def test_idle_ends_are_trimmed_and_the_fit_is_reported_and_drawn(teach, tmp_path, capsys):
    t = np.linspace(0, 9, 901)
    y = minimum_jerk(np.clip((t - 3) / 2, 0, 1)) + np.random.default_rng(0).normal(0, 3e-4, 901)
    text = "t,a\n" + "".join(f"{a},{b}\n" for a, b in np.c_[t, y])
    skill = teach(text, options=["--trim", "--plot", tmp_path / "fit.png"])
    assert 1.7 < skill.duration < 2.1
    assert (skill.start[0], skill.goal[0]) == pytest.approx((0, 1), abs=0.003)
    assert "RMS error 0.000" in capsys.readouterr().out
    with Image.open(tmp_path / "fit.png") as picture:
        assert picture.width > 100


def test_quaternion_columns_make_a_pose_skill(teach):
    rows = (f"{t},{np.cos(a / 2)},0,0,{np.sin(a / 2)},{b}\n" for t, a, b in np.c_[T, Y])
    skill = teach("t,qw,qx,qy,qz,x\n" + "".join(rows))
    assert isinstance(skill, PoseDMP)
    assert skill.goal == pytest.approx([0, 0, 0, np.sin(0.5), np.cos(0.5)], abs=1e-6)


@pytest.mark.parametrize("storage", [StoragePlugin.MCAP, StoragePlugin.SQLITE3])
def test_joints_and_a_window_are_chosen_from_a_bag(tmp_path, storage):
    types = get_typestore(Stores.ROS2_JAZZY)
    state, header, stamp = (
        types.types[name]
        for name in (
            "sensor_msgs/msg/JointState",
            "std_msgs/msg/Header",
            "builtin_interfaces/msg/Time",
        )
    )
    with Writer(tmp_path / "bag", version=8, storage_plugin=storage) as bag:
        topic = bag.add_connection("/arm/joint_states", state.__msgtype__, typestore=types)
        for i, (a, b) in enumerate(np.r_[np.ones((20, 2)), Y, np.ones((20, 2))]):
            time = 10**18 + i * 50_000_000
            for names, values in ((["b", "finger"], [b, np.nan]), (["a"], [a])):
                when = header(stamp(*divmod(time, 10**9)), "")
                message = state(when, names, np.array(values), np.empty(0), np.empty(0))
                bag.write(topic, time, types.serialize_cdr(message, state.__msgtype__))
    (file,) = (path for path in (tmp_path / "bag").iterdir() if path.suffix != ".yaml")
    for path in (tmp_path / "bag", file):
        options = "--joints", "a,b", "--from", 1, "--to", 3, "--out", tmp_path / "skill.yaml"
        assert hrl("teach", path, *options) == 0
        assert_is_the_movement(load(tmp_path / "skill.yaml"))


def test_rollout_writes_time_and_positions(teach, tmp_path):
    teach(table("time,=a,b"))
    options = "--start", "-1,0", "--goal", "-2,.5", "--duration", 1, "--rate", 50
    assert hrl("rollout", tmp_path / "skill.yaml", "--out", tmp_path / "out.csv", *options) == 0
    assert (tmp_path / "out.csv").read_text().startswith("time,'=a,b\n")
    rows = np.loadtxt(tmp_path / "out.csv", delimiter=",", skiprows=1)
    assert len(rows) == 51
    assert rows[[0, -1]] == pytest.approx(np.array([[0, -1, 0], [1, -2, 0.5]]))


def test_a_rhythm_is_taught_and_repeated(teach, tmp_path):
    teach(table(), options=["--rhythmic", "--columns", "b"])
    hrl(
        "rollout",
        tmp_path / "skill.yaml",
        "--out",
        tmp_path / "out.csv",
        "--cycles",
        3,
        "--rate",
        20,
    )
    rows = np.loadtxt(tmp_path / "out.csv", delimiter=",", skiprows=1)
    assert rows[80:, 1] == pytest.approx(Y[:, 1], abs=1e-3)


def test_an_input_is_never_overwritten(tmp_path):
    (tmp_path / "demo.csv").write_text(table())
    assert hrl("teach", tmp_path / "demo.csv", "--out", tmp_path / "demo.csv") == 2
    assert (tmp_path / "demo.csv").read_text() == table()
