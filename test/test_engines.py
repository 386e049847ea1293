"""What holds in every physics engine."""

import numpy as np
import pytest
from support import hrl, learn, task_of, trials_of, world_of
from urdfs import FOLDING, PLAIN, joint, link, write_urdf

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


def test_a_command_arrives_after_the_delay(arm):
    with arm(simulator={"delay": 0.05}) as world:
        assert after(world, 5, "velocity", [1, 0]).position[0] == pytest.approx(0, abs=1e-6)
        assert world.step().position[0] > 0.002


@pytest.mark.parametrize(("collides", "angle"), [(True, 0.31), (False, 1)])
def test_links_meet(arm, collides, angle):
    with arm(FOLDING, simulator={"self_collision": collides, "time_step": 0.001}) as world:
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
