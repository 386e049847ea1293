"""A learned run inside a program of the user's own."""

import subprocess
import sys

import numpy as np
import pytest
from support import hrl, task_of, world_of

from hrl_control import Policy
from hrl_control.core.errors import UserError

LYING = {"orientation": (0, -0.707, 0, 0.707), "angular_velocity": (0, 0, 0)}


def attempt(policy, world):
    """Return the commands, to a second past the end."""
    robot, commands, after = world.robot, [], 0
    world.reset()
    seen = world.step()
    policy.reset()
    while after < policy.rate:
        readings = seen.imu._asdict() if seen.imu else {}
        commands.append(
            policy.act(seen.position, seen.velocity, object_pose=seen.object, **readings)
        )
        world.command(robot.settings.command_interface, commands[-1])
        seen, after = world.step(), after + policy.done
    return np.array(commands)


def test_it_stands_up_again_and_again_and_stays_standing(trained):
    policy, task = Policy.load(trained), task_of()
    assert (policy.joints, policy.rate) == (["hip", "knee"], 100)
    with world_of(task) as world:
        first, second = attempt(policy, world), attempt(policy, world)
        assert policy.success
        assert task.judge(world.observation).at_goal
    assert np.array_equal(first, second)
    assert (np.abs(np.diff(first, axis=0)) <= task.robot.max_velocity / 99.9).all()


@pytest.mark.parametrize("name", ["pendulum", "pick_place", "courier"])
def test_every_kind_of_command_stays_within_its_limits(run, name):
    changes = {"trials.max_subgoals": 1 if name == "pendulum" else 2}
    assert (
        hrl("train", name, "--out", run, "--trials", 1, "--set", "{}={}".format(*changes.popitem()))
        == 0
    )
    robot = (task := task_of(name)).robot
    with world_of(task) as world:
        commands = attempt(Policy.load(run), world)
    most = {"pendulum": robot.max_effort, "courier": robot.max_velocity}.get(name)
    low, high = (robot.lower, robot.upper) if most is None else (-most, most)
    assert ((low <= commands) & (commands <= high)).all()
    assert np.ptp(commands, axis=0).max() > 0.3


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"orientation": None}, "needs the reading 'orientation'"),
        ({"orientation": (0, 0, 0, 0)}, "unit quaternion"),
        ({"position": [0]}, "'position' must be 2 finite numbers"),
        ({"velocity": [0, np.nan]}, "'velocity' must be 2 finite numbers"),
        ({"orientaton": (0, 0, 0, 1)}, "did you mean 'orientation'"),
    ],
)
def test_a_bad_reading_is_named(trained, changes, message):
    with pytest.raises(UserError, match=message):
        Policy.load(trained).act(**{"position": [0, 0], "velocity": [0, 0]} | LYING | changes)


def test_it_imports_neither_ros_nor_an_engine(trained):
    program = f"""
import sys
sys.modules.update(rclpy=None, pybullet=None, mujoco=None)
from hrl_control import Policy
print(Policy.load({str(trained)!r}).act([0, 0], [0, 0], wrench=[0] * 6, **{LYING}))
"""
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert done.stdout == "[0.0, 0.0]\n"
