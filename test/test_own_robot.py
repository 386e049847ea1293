"""`hrl new` and `hrl check`, on robots as people really describe them."""

from pathlib import Path

import pybullet_data
import pytest
import yaml
from processes import finished
from ros_support import node_process, probing
from support import ROOT, hrl, task_of, trials_of, world_of

from hrl_control.nodes.bringup.controllers_file import controllers_problems, description_problems
from hrl_control.nodes.io.topics import RobotTopics
from hrl_control.preparation.collisions import collisions
from hrl_control.simulation.bullet.library import pybullet
from hrl_control.tasks.files import bundled_tasks

SCARA = ROOT / "docs/tutorial/scara.urdf.xacro"
CONTROLLERS = (ROOT / "docs/tutorial/controllers.yaml").read_text()
TETRAHEDRON = "v 0 0 0\nv .1 0 0\nv 0 .1 0\nv 0 0 .1\nf 1 2 3\nf 1 2 4\nf 1 3 4\nf 2 3 4\n"


@pytest.fixture
def scara(tmp_path):
    assert hrl("new", SCARA, "--out", tmp_path / "scara.yaml") == 0
    return tmp_path / "scara.yaml"


@pytest.mark.parametrize("name", ["franka_panda/panda.urdf", "r2d2.urdf"])
def test_a_foreign_robot_learns_its_reach_at_once(tmp_path, run, name):
    assert hrl("new", Path(pybullet_data.getDataPath()) / name, "--out", tmp_path / "a.yaml") == 0
    assert hrl("train", tmp_path / "a.yaml", "--out", run, "--set", "trials.limit=60") == 0
    assert trials_of(run)[-1]["success"] == trials_of(run)[-1]["test"] == "1"


def test_a_mimic_joint_follows_and_an_undriven_one_holds(scara):
    grid = {"finger": [0.03]}
    changes = {"robot.joints": ["finger"], "subgoals.grid": grid, "task": {"type": "reach"}}
    task = task_of(scara, changes | {"task.goal": {"finger": [0.02, 0.04]}})
    with world_of(task) as world:
        world.command("position", [0.03])
        for _ in range(100):
            world.step()
        thumb, lift = (
            pybullet.getJointState(
                world.simulator.body, world.simulator.links[f"{name}_link"], world.simulator.client
            )[0]
            for name in ("thumb", "lift")
        )
    assert (thumb, lift) == pytest.approx((-0.03, 0), abs=1e-3)


def test_packages_are_found_around_the_urdf(tmp_path, run, capsys):
    package = tmp_path / "checkout"
    (package / "urdf").mkdir(parents=True)
    (package / "package.xml").write_text("<package><name>my_arm</name></package>")
    (package / "urdf" / "arm.xacro").write_text(
        SCARA.read_text().replace(
            '<link name="base"/>',
            '<xacro:include filename="$(find my_arm)/urdf/base.xacro"/>',
        )
    )
    (package / "urdf" / "base.xacro").write_text(
        '<robot><link name="base"><collision><geometry>'
        '<mesh filename="package://my_arm/base.obj"/></geometry></collision></link></robot>'
    )
    arguments = "new", package / "urdf" / "arm.xacro", "--out", tmp_path / "a.yaml"
    assert hrl(*arguments) == 2
    assert "package://my_arm/base.obj" in capsys.readouterr().err
    (package / "base.obj").write_text(TETRAHEDRON)
    assert hrl(*arguments) == 0
    assert hrl("train", tmp_path / "a.yaml", "--out", run, "--trials", 1) == 0
    assert hrl(*arguments) == 2


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("subgoals.grid={shoulder: 99, elbow: 99, lift: 99, wrist: 99, finger: 99}", "9509900499"),
        ("robot.limits.elbow.velocity=9", "only narrow"),
        ("robot.limits.elbow.upper=1.5", "outside its limits"),
        ("robot.joints=[thumb]", "mimics 'finger'"),
        ("task.goal.elbow=[3, 4]", "overlap the limits"),
        ("task.goal.elbo=[1, 2]", "did you mean 'elbow'"),
        ("task={type: nowhere:Task}", "cannot load nowhere"),
        ("task={type: 'math:pi'}", "subclass"),
        ("topics.commands=a b", "topics.commands"),
    ],
)
def test_a_task_that_does_not_fit_is_refused(scara, capsys, change, reason):
    assert hrl("check", scara, "--set", change) == 2
    assert reason in capsys.readouterr().err


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("shoulder, elbow", "elbow, shoulder", "in that order"),
        ("name: position", "name: effort", "takes effort"),
        ("update_rate: 100", "update_rate: 50", "50 Hz"),
        ("\nforward_position", "\narm", "only for /arm_controller"),
    ],
)
def test_a_controllers_file_that_does_not_fit_is_refused(scara, capsys, old, new, reason):
    (file := scara.with_name("controllers.yaml")).write_text(CONTROLLERS.replace(old, new))
    assert hrl("check", scara, "--controllers", file) == 2
    assert reason in capsys.readouterr().err


@pytest.mark.parametrize("task", bundled_tasks())
def test_a_bundled_robot_has_its_ros2_control(task):
    assert task_of(task).robot.urdf.xml.find("ros2_control/joint") is not None
    assert not controllers_problems(task_of(task), ROOT / "config/controllers" / f"{task}.yaml")
    assert not description_problems(task_of(task))
    assert not collisions(task_of(task))


def test_the_running_robot_is_checked_and_not_moved(scara):
    with node_process("simulator", task=scara, realtime=True):
        with probing() as probe:
            probe.until(probe.collect(RobotTopics(task_of(scara).config).joint_states).__len__)
        assert "running robot fits" in finished("check", scara)
        refusal = finished("check", "standup", status=2)
        assert "no new position of hip, knee on /joint_states" in refusal


def test_a_policy_goes_on_learning_in_another_run(scara, run, tmp_path):
    assert hrl("train", scara, "--out", run) == 0
    other = tmp_path / "other"
    assert hrl("train", scara, "--out", other, "--policy", run, "--keep-learning") == 0
    assert yaml.safe_load((other / "config.yaml").read_text())["controller"]["learn"]
    assert trials_of(other)[0]["success"] == "1"
