"""What holds in every physics engine."""

import shutil

import numpy as np
import pytest
from processes import finished
from support import hrl, learn, task_of, trials_of, world_of
from urdfs import FOLDING, PLAIN, TOOL, joint, link, write_urdf

from hrl_control.core.errors import UserError
from hrl_control.robots.robot import Robot
from hrl_control.robots.settings import RobotSettings
from hrl_control.simulation.settings import SimulatorSettings
from hrl_control.simulation.simulator import SIMULATORS
from hrl_control.simulation.world import World


@pytest.fixture(params=SIMULATORS.built_in)
def engine(request):
    pytest.importorskip(request.param)
    return request.param


@pytest.fixture
def arm(engine, tmp_path):
    def make(parts=PLAIN, robot=None, simulator=None, **changes):
        urdf = write_urdf(tmp_path / "r.urdf", parts, **changes)
        settings = SimulatorSettings(engine=engine, **simulator or {})
        return World(Robot(RobotSettings(urdf=str(urdf), **robot or {})), settings)

    return make


def after(world, ticks, *command):
    world.command(*command)
    return [world.step() for _ in range(ticks)][-1]


def test_the_servos_follow_positions_and_velocities(arm):
    with arm() as world:
        assert after(world, 150, "position", [0.5, -1]).position == pytest.approx(
            [0.5, -1], abs=0.01
        )
        assert after(world, 20, "velocity", [1, 9]).velocity == pytest.approx([1, 3], abs=0.05)
        assert after(world, 150, "velocity", [0, 3]).position[1] == pytest.approx(2, abs=0.05)


@pytest.mark.parametrize("scale", [1, 2])
def test_an_effort_accelerates_by_newtons_law(arm, scale):
    with arm(robot={"joints": ["elbow"]}, simulator={"mass_scale": scale}) as world:
        inertia = scale * (0.01 + 0.5 * 0.1**2)
        assert after(world, 20, "effort", [0.1]).velocity[0] == pytest.approx(
            0.02 / inertia, rel=0.05
        )


@pytest.mark.parametrize("damping", [0.5, [3, 30], {"elbow": 3, "shoulder": 3}])
def test_a_soft_servo_sags_by_its_stiffness(arm, damping):
    level = joint("elbow", "upper", "fore", "0.3 0 0", "0 1 0")
    with arm(robot={"servo": {"stiffness": 20, "damping": damping}}, elbow=level) as world:
        seen = after(world, 900, "position", [1, 0])
    assert seen.position == pytest.approx([1, 0.5 * 9.81 * 0.1 / 20], abs=0.001)


def test_a_soft_servo_moves_like_a_damped_spring(arm):
    robot = {"joints": ["shoulder"], "servo": {"stiffness": 2, "damping": 0.1}}
    with arm(robot=robot, simulator={"time_step": 0.001}) as world:
        inertia = 0.02 + 0.15**2 + 0.5 * 0.4**2
        decay = 0.1 / 2 / inertia
        half_period = np.pi / np.sqrt(2 / inertia - decay**2)
        seen = after(world, round(100 * half_period), "position", [0.3])
    assert seen.position[0] == pytest.approx(0.3 * (1 + np.exp(-decay * half_period)), abs=0.005)


@pytest.mark.parametrize(("effort", "holds"), [(0.55, True), (0.45, False)])
def test_the_default_servo_is_rigid_up_to_its_effort_limit(arm, effort, holds):
    level = joint("elbow", "upper", "fore", "0.3 0 0", "0 1 0", effort=effort)
    with arm(elbow=level) as world:
        assert (abs(after(world, 200, "position", [0, 0]).position[1]) < 0.001) == holds
        assert world.effort[1] == pytest.approx(-0.47, abs=0.03)


def test_a_command_arrives_after_the_delay(arm):
    with arm(simulator={"delay": 0.05}) as world:
        assert after(world, 5, "velocity", [1, 0]).position[0] == pytest.approx(0, abs=1e-6)
        assert world.step().position[0] > 0.002


@pytest.mark.parametrize(("collides", "angle"), [(True, 0.31), (False, 1)])
def test_links_meet(arm, collides, angle):
    with arm(FOLDING, simulator={"self_collision": collides}) as world:
        world.command("velocity", [0, 0.5])
        assert [world.step() for _ in range(200)][-1].position[1] == pytest.approx(angle, abs=0.04)


def test_a_robot_with_a_mimic_joint_follows(arm):
    twin = joint("twin", "base", "wheel", more='<mimic joint="elbow" multiplier="2"/>')
    with arm(robot={"joints": ["elbow"]}, wheel=link("wheel"), twin=twin) as world:
        assert after(world, 100, "position", [0.5]).position[0] == pytest.approx(0.5, abs=0.01)


def test_the_imu_of_a_robot_on_its_back(engine):
    with world_of(task_of(changes={"simulator.engine": engine})) as world:
        orientation, spin, force = world.step().imu
    assert np.abs(orientation) == pytest.approx([0, 0.707, 0, 0.707], abs=0.1)
    assert [*spin, *force] == pytest.approx([0, 0, 0, 9.81, 0, 0], abs=1.5)


def test_the_object_stands_on_its_place(engine):
    task = task_of("pick_place", {"simulator.engine": engine, "scene.object.spread": 0})
    with world_of(task) as world:
        pose = after(world, 50, "position", task.robot.start.tolist()).object
    assert np.abs(np.subtract(task.config.scene.object.places, pose[:3])).max(axis=1).min() < 0.003


def test_a_courier_drives_from_cell_to_cell(engine):
    task = task_of("courier", {"simulator.engine": engine, "trials.max_subgoals": 6})
    assert [trial.reached for trial in learn(task, 2).trials] == [6, 6]


def test_a_resumed_run_under_disturbances_equals_an_unbroken_one(engine, tmp_path):
    options = "--set", f"simulator.engine={engine}", "--set", "simulator.calm_trials=0"
    assert hrl("train", "standup", "--out", tmp_path / "a", "--trials", 6, *options) == 0
    assert hrl("train", "standup", "--out", tmp_path / "b", "--trials", 3, *options) == 0
    assert hrl("train", "standup", "--out", tmp_path / "b", "--trials", 6, "--resume") == 0
    assert trials_of(tmp_path / "a") == trials_of(tmp_path / "b")


def test_nodes_give_the_same_trials(engine, tmp_path):
    options = (
        "--trials",
        4,
        "--set",
        f"simulator.engine={engine}",
        "--set",
        "simulator.calm_trials=2",
    )
    assert hrl("train", "standup", "--out", tmp_path / "a", *options) == 0
    finished("up", "standup", "--out", tmp_path / "b", *options)
    assert trials_of(tmp_path / "a") == trials_of(tmp_path / "b")


def test_a_force_sensor_feels_the_weight_beyond_it(arm):
    level = joint("elbow", "upper", "fore", "0.3 0 0", "0 1 0")
    with arm(robot={"wrench_link": "tool"}, elbow=level, **TOOL) as world:
        weight, felt = 0.5 * 9.81, after(world, 150, "position", [1, -0.5]).wrench
    sin, cos = np.sin(-0.5), np.cos(-0.5)
    assert felt == pytest.approx(
        [weight * sin, 0, -weight * cos, 0, 0.05 * weight * cos, 0], abs=0.06
    )


VENDOR = """<mujoco><compiler angle="radian" meshdir="../assets"/><option timestep="0.002"/>
<asset><mesh name="tip" file="tip.obj"/></asset><include file="parts/arm.xml"/>
<actuator><position joint="elbow" kp="10" kv="1"/><motor joint="shoulder"/></actuator>
<keyframe><key ctrl="0 0"/></keyframe></mujoco>"""
ARM = """<mujoco><worldbody><body pos="3 0 1" euler="0 0 2"><body pos="0 0 0.1">
<joint name="shoulder"/><inertial pos="0.15 0 0" mass="1" diaginertia="0.01 0.01 0.01"/>
<body pos="0.3 0 0"><joint name="elbow" axis="0 1 0"/><geom type="mesh" mesh="tip"/>
<inertial pos="0.1 0 0" mass="2" diaginertia="0.01 0.01 0.01"/></body></body></body>
</worldbody></mujoco>"""


@pytest.fixture
def vendor(tmp_path):
    """Return a task, and a model in which the forearm is four times as heavy."""
    pytest.importorskip("mujoco")
    corners = "".join(f"v {x} {y} {z}\n" for x, y, z in 0.01 * np.eye(4, 3))
    files = {"model/scene.xml": VENDOR, "model/parts/arm.xml": ARM}
    files["assets/tip.obj"] = corners + "f 1 2 3\nf 1 4 2\nf 2 4 3\nf 3 4 1\n"
    for name, text in files.items():
        (path := tmp_path / "vendor" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    urdf = write_urdf(
        tmp_path / "r.urdf", elbow=joint("elbow", "upper", "fore", "0.3 0 0", "0 1 0")
    )
    assert hrl("new", urdf, "--out", tmp_path / "t.yaml") == 0
    return tmp_path / "t.yaml", tmp_path / "vendor/model/scene.xml"


def test_a_vendors_model_brings_its_masses_and_its_servos(vendor):
    changes = {"simulator.model": str(vendor[1]), "robot.imu_link": "upper"}
    with world_of(task_of(vendor[0], changes)) as world:
        seen = after(world, 300, "position", [1, 0])
    assert seen.position == pytest.approx([1, 2 * 9.81 * 0.1 / 10], abs=0.005)
    assert seen.imu.orientation == pytest.approx([0, 0, np.sin(0.5), np.cos(0.5)], abs=0.005)


def test_a_run_keeps_a_copy_of_the_model(vendor, run, tmp_path):
    options = "--out", run, "--trials", 1, "--set", f"simulator.model={vendor[1]}"
    assert hrl("train", vendor[0], *options) == 0
    shutil.rmtree(tmp_path / "vendor")
    assert hrl("eval", run, "--episodes", 1) == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('name="shoulder"', 'name="shoulder" axis="1 0 0"', "another axis"),
        ('<body pos="0 0 0.1">', '<bdy pos="0 0 0.1">', "no valid MJCF"),
        ('mesh="tip"', 'mesh="top"', "top"),
    ],
)
def test_a_model_that_does_not_fit_is_refused(vendor, old, new, message):
    (vendor[1].parent / "parts/arm.xml").write_text(ARM.replace(old, new))
    with pytest.raises(UserError, match=message):
        world_of(task_of(vendor[0], {"simulator.model": str(vendor[1])}))
