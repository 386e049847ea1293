"""URDFs, kinematics, limits and the simulated world."""

from pathlib import Path

import numpy as np
import pybullet_data
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation
from support import task_of, world_of

from hrl_control.core.contract import Observation
from hrl_control.robots.kinematics import build_chain, link_frames
from hrl_control.robots.robot import Robot
from hrl_control.robots.settings import RobotSettings
from hrl_control.safety.gate import Gate
from hrl_control.simulation.bullet.library import pybullet
from hrl_control.simulation.settings import SimulatorSettings
from hrl_control.simulation.world import World

ARM = str(Path(pybullet_data.getDataPath()) / "kuka_iiwa" / "model.urdf")


def test_kinematics_agree_with_pybullet_on_a_foreign_arm():
    robot = Robot(RobotSettings(urdf=ARM))
    chain, numbers = build_chain(robot)
    with World(robot, SimulatorSettings()) as world:
        world.command("position", np.random.default_rng(0).uniform(-1, 1, 7).tolist())
        for _ in range(30):
            world.step()
        frames = link_frames(chain, np.array(world.observation.position))
        for name, index in list(world.simulator.links.items())[1:]:
            state = pybullet.getLinkState(world.simulator.body, index, 0, 1, world.simulator.client)
            rotation = np.reshape(pybullet.getMatrixFromQuaternion(state[5]), (3, 3))
            assert frames[numbers[name]] == pytest.approx(np.c_[rotation, state[4]], abs=1e-5)


@pytest.mark.parametrize("interface", ["position", "velocity"])
def test_a_command_stays_in_force(interface):
    with world_of(task_of("pendulum")) as world:
        world.command(interface, [0.1])
        for _ in range(100):
            world.step()
        assert getattr(world.observation, interface)[0] == pytest.approx(0.1, abs=0.001)


def test_an_effort_is_limited_and_accelerates_as_newton_says():
    with world_of(task_of("pendulum")) as world:
        world.command("effort", [1000.0])
        world.step()
        assert world.step().velocity[0] == pytest.approx(5 * 0.02, rel=0.02)


def test_a_reset_restores_the_start_and_keeps_the_clock():
    with world_of(task_of()) as world:
        start = world.observation
        world.command("position", [2.0, 1.0])
        for _ in range(50):
            world.step()
        world.reset()
        again = world.step()
    assert again.time == 51 * world.robot.tick
    assert again.position == start.position
    assert again.imu.orientation == pytest.approx(start.imu.orientation)
    upwards = Rotation.from_quat(again.imu.orientation).apply(again.imu.linear_acceleration)
    assert upwards == pytest.approx((0, 0, 9.81), abs=0.01)


@given(
    st.sampled_from(["position", "velocity", "effort"]),
    st.lists(st.tuples(st.floats(), st.floats()), min_size=1, max_size=30),
)
def test_every_command_is_within_the_limits(interface, wishes):
    robot = task_of(changes={"robot.command_interface": interface}).robot
    gate, last = Gate(robot), np.array([0.01, 2.18]) * (interface == "position")
    for tick, wish in enumerate(wishes):
        command = np.array(gate(wish, Observation(tick * robot.tick, (0.01, 2.18), (0, 0))))
        if interface == "position":
            assert (robot.lower <= command).all() and (command <= robot.upper).all()
            assert (np.abs(command - last) <= robot.max_velocity * 0.01 + 1e-12).all()
        else:
            most = robot.max_effort if interface == "effort" else robot.max_velocity
            assert (np.abs(command) <= most).all()
            assert (np.abs(command - last) <= most / 4 + 1e-12).all()
        last = command


@pytest.mark.parametrize("interface", ["velocity", "effort"])
def test_a_joint_that_is_driven_at_its_limit_is_braked_in_time(interface):
    changes = {"robot.command_interface": interface, "robot.limits.pivot.upper": 0.3}
    task = task_of(
        "pendulum", changes | {"subgoals.grid.pivot": [0.0], "robot.limits.pivot.velocity": 1}
    )
    gate = Gate(task.robot)
    with world_of(task) as world:
        for _ in range(200):
            world.command(interface, gate([1e3], world.observation))
            assert world.step().position[0] < 0.32
        assert world.observation.position[0] > 0.25


def test_a_heavier_robot_with_friction_and_delay_accelerates_less_and_later():
    other = {"simulator.mass_scale": 2, "simulator.joint_friction": 1, "simulator.delay": 0.02}
    with world_of(task_of("pendulum", other)) as world:
        world.command("effort", [5.0])
        speeds = [world.step().velocity[0] for _ in range(12)]
    assert speeds[:2] == pytest.approx([0, 0], abs=1e-6)
    assert speeds[-1] - speeds[-2] == pytest.approx((5 - 1) / 2 * 0.01, rel=0.06)
