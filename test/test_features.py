"""Tasks that are declared over features, and runs with two skills."""

import math

import numpy as np
import pytest
import yaml
from processes import finished, process
from rig import Rig
from support import blocks, browse, hrl, learn, task_of, trials_of, wait_until, world_of
from urdfs import OUTSTRETCHED, TOOL, write_urdf

from hrl_control import DMP, Policy, save
from hrl_control.core.contract import Observation
from hrl_control.core.errors import UserError
from hrl_control.runs.folder import read_config
from hrl_control.simulation.bullet.library import pybullet
from hrl_control.tasks.features import Features

GRID = {"shoulder": [0, -0.5, -1.0], "elbow": [0.0, 0.5]}


@pytest.fixture
def declared(tmp_path):
    """The outstretched arm, which a negative angle lifts."""

    def write(goal, subgoals=None, **sections):
        t = np.linspace(0, 1, 50)
        lift = DMP.fit(t, np.outer(t**2 * (3 - 2 * t), [-0.9]), names=["shoulder"])
        save(lift, tmp_path / "lift.yaml")
        values = {
            "task": {"type": "reach", "goal": goal, "hold_time": 0.3, **sections.pop("task", {})},
            "robot": {
                "urdf": str(write_urdf(tmp_path / "r.urdf", OUTSTRETCHED | TOOL)),
                **sections.pop("robot", {}),
            },
            "subgoals": {"duration": 0.6, **(subgoals or {"grid": GRID})},
            "planner": {"progress_reward": 0.1, "generalisation": 0.5},
            "controller": {"authority": 0.02},
            "trials": {"max_subgoals": 4, "successes": 3, "limit": 60},
        }
        (path := tmp_path / "t.yaml").write_text(yaml.safe_dump(values | sections))
        return path

    return write


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("elbow", 0.2),
        ("fore.x", 0.4 * math.cos(0.5)),
        ("fore.z", 0.16 + 0.4 * math.sin(0.5)),
        ("fore.pitch", -0.3),
        ("fore.tilt", 0.3),
        ("fore.z - upper.z", 0.4 * math.sin(0.5)),
        ("distance(fore, upper)", 0.4),
        ("com.y", 3 * 0.12 / 8.5),
        (
            "com.x",
            ((3 * 0.2 + 1.5 * 0.4) * math.cos(0.5) + (0.2 + 0.5 * 0.45) * math.cos(0.3)) / 8.5,
        ),
        ("object.tilt", math.pi / 2),
        ("distance(object,base)", 5),
        ("force", 13),
        ("torque.y", 2),
    ],
)
def test_a_feature_agrees_with_the_geometry(declared, name, value):
    scene = {"object": {"places": [[1, 0, 0]]}}
    task = task_of(declared({"elbow": [1, None]}, robot={"wrench_link": "tool"}, scene=scene))
    pose, wrench = (3, 4, 0, 0.5**0.5, 0, 0, 0.5**0.5), (3, 4, 12, 1, 2, 3)
    seen = Observation(0, [-0.5, 0.2], [0, 0], object=pose, wrench=wrench)
    assert Features(task.robot, task.config.scene)[name].of(seen) == pytest.approx(value)


def test_a_free_robots_heights_agree_with_the_engine():
    task = task_of()
    height = Features(task.robot, task.config.scene)["foot.z"]
    with world_of(task) as world:
        engine = world.simulator
        for posture in ([0.5, 0.2], [1.2, 2]):
            world.command("position", posture)
            seen = [world.step() for _ in range(300)][-1]
            true = pybullet.getLinkState(engine.body, engine.links["foot"], 0, 1, engine.client)[4]
            assert height.of(seen) == pytest.approx(true[2], abs=0.003)


def test_the_stand_up_can_be_declared():
    goal = {"tilt": [None, 0.5], "com.z": [0.2, None]}
    task = task_of(changes={"task": {"type": "reach", "goal": goal}})
    with world_of(task) as world:
        assert task.judge(world.observation).progress < 0.2
    upright = task.start_observation()
    assert task.judge(upright._replace(imu=upright.imu._replace(orientation=(0, 0, 0, 1)))).at_goal


def test_the_manuals_goal_is_judged():
    declared = yaml.safe_load(blocks("tasks.md", "yaml")[0])
    task = task_of("pick_place", declared)
    assert task.judge(task.start_observation())[1:] == (0, False, False)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("elbwo", "did you mean 'elbow'"),
        ("for.z", "did you mean 'fore'"),
        ("fore.tlit", "did you mean 'tilt'"),
        ("force.z", "robot.wrench_link"),
        ("object.z", "scene.object"),
        ("tilt", "robot.imu_link"),
    ],
)
def test_a_mistake_in_a_feature_is_named(declared, name, message):
    with pytest.raises(UserError, match=message):
        task_of(declared({name: [1, 2]}))


def test_a_goal_in_space_is_learned(declared):
    history = learn(task_of(declared({"fore.z": [0.45, None], "fore.pitch": [-0.6, -0.4]})))
    assert history.passed
    assert history.trials[-1].subgoals.endswith("5")


def test_a_force_is_learned_and_nodes_feel_the_same(declared, tmp_path):
    """The tool presses on the floor."""
    grid = {"shoulder": [0.0], "elbow": [-0.3, 0, 0.36]}
    path = declared({"force.z": [20, None]}, {"grid": grid}, robot={"wrench_link": "tool"})
    assert hrl("train", path, "--out", tmp_path / "a", "--trials", 3) == 0
    finished("up", path, "--out", tmp_path / "b", "--trials", 3)
    assert trials_of(tmp_path / "a") == trials_of(tmp_path / "b")
    assert {row["subgoals"][-1] for row in trials_of(tmp_path / "a") if row["success"] == "1"} == {
        "2"
    }


def test_a_resumed_run_keeps_its_sensed_features(declared, run, capsys):
    path = declared({"force": [20, None]}, robot={"wrench_link": "tool"})
    assert hrl("train", path, "--out", run, "--trials", 1) == 0
    options = "--out", run, "--trials", 2, "--resume", "--set"
    assert hrl("train", path, *options, "task.goal={elbow: [1, 2]}") == 2
    assert "was learned with the state" in capsys.readouterr().err
    assert hrl("train", path, *options, "task.goal={force: [30, 40]}") == 0


MOVES = {"moves": {"lift": {"skill": "lift.yaml"}}}


def test_a_move_alone_must_hold_the_goal_and_may_fail_on_its_way(declared):
    (trial,) = learn(task_of(declared({"fore.z": [0.45, None]}, MOVES)), 1).trials
    assert (trial.ending, trial.subgoals) == ("success", "0")
    failing = {"fail_outside": {"fore.z": [None, 0.3]}}
    (trial,) = learn(task_of(declared({"elbow": [1, 2]}, MOVES, task=failing)), 1).trials
    assert trial.ending == "failure"
    assert trial.reached == 0


@pytest.fixture
def mixed(declared):
    """A posture cannot get there in time by itself, and the move does not bend the elbow."""
    goal = {"shoulder": [-1.1, -0.8], "elbow": [0.3, 0.5]}
    subgoals = MOVES | {"grid": {"shoulder": [-1.0], "elbow": [0.0, 0.4]}, "duration": 0.25}
    trials = {"max_subgoals": 2, "successes": 3, "limit": 60}
    return declared(
        goal, subgoals, trials=trials, robot={"limits": {"shoulder": {"velocity": 1.4}}}
    )


def test_two_skills_hand_over_with_no_gap_or_step(mixed, run):
    assert hrl("train", mixed, "--out", run) == 0
    assert trials_of(run)[-1]["subgoals"] in ("0 2", "2 0")
    policy, commands = Policy.load(run), []
    with world_of(task_of(mixed)) as world:
        while not policy.done:
            commands.append(policy.act(world.observation.position, world.observation.velocity))
            world.command("position", commands[-1])
            world.step()
    assert policy.success
    assert (np.abs(np.diff(commands, axis=0)) <= world.robot.max_velocity / 99.9).all()


def test_two_skills_give_the_same_trials_as_nodes_and_when_resumed(mixed, tmp_path):
    assert hrl("train", mixed, "--out", tmp_path / "a", "--trials", 6) == 0
    finished("up", mixed, "--out", tmp_path / "b", "--trials", 3)
    assert hrl("train", mixed, "--out", tmp_path / "b", "--trials", 6, "--resume") == 0
    assert trials_of(tmp_path / "a") == trials_of(tmp_path / "b")
    assert hrl("report", tmp_path / "b", "--out", tmp_path / "b.html") == 0
    assert "lift" in browse(tmp_path / "b.html", "return document.body.innerText")


@pytest.mark.parametrize("kind", ["stiff", "soft", "slow"])
def test_two_skills_run_under_the_monitor_and_stop_when_blocked(mixed, kind):
    with Rig(task_of(mixed, {"robot.start.shoulder": -0.1}), kind) as rig:
        assert rig.start()
        assert not rig.stops_within(25), rig.stops
        assert {"0", "2"} <= {index for trial in rig.trials for index in trial.subgoals.split()}
        rig.get_moving()
        rig.plant.block()
        assert rig.stops_within(1)
        assert not rig.breaches


def test_both_skills_are_tuned_live(mixed, run):
    with process("hrl", "up", mixed, "--out", run, "--realtime", "--no-record", "--trials", 99):
        wait_until(lambda: trials_of(run), 120)
        finished("tune", "dmp_executor", "speed", "0.9")
        finished("tune", "controller", "noise", "0.25")
        wait_until(lambda: read_config(run).controller.noise == 0.25)
    assert read_config(run).dmp_executor.speed == 0.9
