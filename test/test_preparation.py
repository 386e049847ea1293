"""`hrl new` writes a task that is free of collisions, and `hrl check` finds those of another."""

import numpy as np
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from support import hrl, task_of, world_of
from urdfs import FOLDING, OUTSTRETCHED, PLAIN, joint, link, write_urdf

from hrl_control import DMP, save
from hrl_control.nodes.bringup.controllers_file import controllers_problems
from hrl_control.preparation.collisions import collisions
from hrl_control.subgoals.catalogue import build_space


@pytest.fixture
def new(tmp_path):
    def write(parts=PLAIN, **changes):
        urdf = write_urdf(tmp_path / "r.urdf", parts, **changes)
        assert hrl("new", urdf, "--out", tmp_path / "t.yaml") == 0
        return tmp_path / "t.yaml"

    return write


def lowest_corner(shoulder, elbow):
    """Of the outstretched arm."""
    wrist = 0.16 - 0.4 * np.sin(shoulder)
    fore = wrist - np.maximum(0.4 * np.sin(shoulder + elbow), 0) - 0.03 * np.cos(shoulder + elbow)
    return np.minimum(wrist - 0.04 * np.cos(shoulder), fore)


def test_the_written_task_stays_above_the_table(new):
    task = task_of(new(OUTSTRETCHED))
    assert np.ptp(build_space(task).targets, axis=0).min() >= 0.25
    assert lowest_corner(*np.transpose(build_space(task).targets)).min() > 0.01
    assert not collisions(task)


def test_the_written_task_keeps_links_apart_and_another_is_named(new, capsys):
    path = new(FOLDING)
    assert max(elbow for _, elbow in build_space(task_of(path)).targets) < 0.29
    # Both ends are free, and the way between them is not.
    assert hrl("check", path, "--set", "subgoals.grid.elbow=[0, 1.9]") == 2
    assert "'base' and 'fore' meet at or between the sub-goals" in capsys.readouterr().err


def test_the_fingers_of_a_gripper_that_is_not_driven_may_touch(new):
    finger = {"kind": "prismatic", "lower": 0, "upper": 0.04}
    commanded = "".join(
        f'<joint name="{name}"><command_interface name="position"/></joint>'
        for name in ("shoulder", "elbow")
    )
    path = new(
        left=link("left", 0.1, "0 0.01 0", box="0.05 0.02 0.02"),
        right=link("right", 0.1, "0 -0.01 0", box="0.05 0.02 0.02"),
        one=joint("one", "fore", "left", "0.2 0 0", "0 1 0", **finger),
        two=joint(
            "two", "fore", "right", "0.2 0 0", "0 -1 0", more='<mimic joint="one"/>', **finger
        ),
        control=f'<ros2_control name="arm" type="system">{commanded}</ros2_control>',
    )
    assert task_of(path).robot.names == ["shoulder", "elbow"]
    assert not collisions(task_of(path))


def test_the_check_agrees_with_the_geometry(new):
    path = new(OUTSTRETCHED)

    @given(st.floats(-0.5, 0.3), st.floats(-0.5, 0.7))
    def check(shoulder, elbow):
        grid = {"shoulder": [-0.6, shoulder], "elbow": [-0.6, elbow]}
        start = {"shoulder": -0.6, "elbow": -0.6}
        task = task_of(path, {"subgoals.grid": grid, "robot.start": start, "task.fail_outside": {}})
        found, height = collisions(task), lowest_corner(shoulder, elbow)
        if abs(height + 0.0025) > 0.0025:
            assert [each.certain for _, each in found][:1] == [True] * int(height < 0)

    check()


def test_a_box_of_the_scene_on_the_way_to_the_grid_is_found(new):
    post = {"centre": [0.45, 0, 0.55], "size": [0.05, 0.5, 0.05]}
    changes = {"scene.boxes.post": post, "subgoals.grid": {"shoulder": [-1.5], "elbow": [0]}}
    ((place, finding),) = collisions(task_of(new(OUTSTRETCHED), changes))
    assert (place, str(finding.pair)) == (
        "between the start and the sub-goals",
        "'fore' and 'post'",
    )


def test_a_move_that_collides_is_found(new, tmp_path):
    t = np.linspace(0, 2, 50)
    save(DMP.fit(t, np.sin(np.pi * t / 2) ** 2, names=["elbow"]), tmp_path / "swing.yaml")
    moves = {"moves": {"swing": {"skill": str(tmp_path / "swing.yaml")}}}
    task = task_of(new(FOLDING), {"task": {"type": "sequence"}, "subgoals": moves})
    assert [place for place, _ in collisions(task)] == ["in the move 'swing'"]


def test_soft_limits_bound_goals_and_commands(new):
    soft = '<safety_controller soft_lower_limit="-0.3" soft_upper_limit="0.3" k_velocity="1"/>'
    robot = (task := task_of(new(shoulder=joint("shoulder", "base", "upper", more=soft)))).robot
    assert (robot.lower[0], robot.upper[0]) == (-0.3, 0.3)
    assert 0 < max(task.settings.goal["shoulder"]) <= 0.3


def test_a_limit_that_is_made_up_is_named_and_holds_the_arm(new, capsys):
    weak = joint("shoulder", "base", "upper", "0 0 1", "0 1 0", effort=0, velocity=0)
    with world_of(task_of(new(shoulder=weak, upper=link("upper", 15, "0.185 0 0")))) as world:
        assert world.observation.position[0] == pytest.approx(0, abs=0.01)
    said = capsys.readouterr().out
    assert all(f"'shoulder' no {key} limit" in said for key in ("effort", "velocity"))
    assert "'elbow' no" not in said


def test_joints_that_take_no_position_are_left_out(new):
    offered = {"shoulder": "position", "elbow": "position", "drive": "velocity"}
    tags = (
        f'<joint name="{n}"><command_interface name="{i}"/></joint>' for n, i in offered.items()
    )
    path = new(
        elbow=joint("elbow", "upper", "fore", lower=0.2, upper=0.2),
        wheel=link("wheel") + joint("drive", "base", "wheel", kind="continuous"),
        control=f"<ros2_control>{''.join(tags)}</ros2_control>",
    )
    assert task_of(path).robot.names == ["shoulder"]


def test_a_floating_robot_is_free_and_stands_on_the_floor(new):
    root = '<link name="world"/>' + joint("free", "world", "base", kind="floating")
    robot = yaml.safe_load(new(base=link("base", 20, box="1 1 0.1"), root=root).read_text())[
        "robot"
    ]
    assert (robot["fixed_base"], robot["base_height"]) == (False, pytest.approx(0.05, abs=0.005))


OWN = "forward_position_controller: {ros__parameters: {joints: [%s], interface_name: position}}"
RIGHT, WRONG = OWN % "shoulder, elbow", OWN % "elbow, shoulder"


@pytest.mark.parametrize(
    ("text", "namespace", "reason"),
    [
        (OWN % "$(var p)shoulder, $(var p)elbow", "", ""),
        (OWN % "$(var p)elbow, $(var p)shoulder", "", "in that order"),
        (OWN % "$(var p)oulder, $(var p)bow", "", "in that order"),
        (OWN % "$(var a)der, $(env B)bow", "", ""),
        (f"/**: {{{WRONG}}}\n/**: {{{RIGHT}}}", "a/b", ""),
        (f"/*/{RIGHT}", "a", ""),
        (f"/*/{RIGHT}", "a/b", "only for /*/forward"),
        (f"/$(var ns)/{RIGHT}", "a/b", ""),
        (f"/$(var ns)/{RIGHT}", "", ""),
        (f"/left/{WRONG}\n/right/{RIGHT}", "left", "in that order"),
        (f"/left/{WRONG}\nright: {{{RIGHT}}}", "/right", ""),
        (f"right/{RIGHT}", "left", "only for /right/"),
        (RIGHT, "left", "no joints for /left/"),
    ],
)
def test_a_controllers_file_is_read_as_ros_reads_it(new, tmp_path, text, namespace, reason):
    (tmp_path / "c.yaml").write_text(text)
    problems = controllers_problems(task_of(new()), tmp_path / "c.yaml", namespace)
    assert [reason in each for each in problems] == [True] * bool(reason)
