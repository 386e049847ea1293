"""Launch files. Only the last two tests need launch_ros, which no Python registry has."""

import ast
import shutil
import subprocess
from importlib.metadata import entry_points
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from ros_support import node_processes, read_bag
from support import ROOT, hrl, trials_of

from hrl_control.core.errors import UserError
from hrl_control.nodes.bringup.launching import nodes
from hrl_control.nodes.bringup.roster import Roster, restarted
from hrl_control.runs.options import RunOptions, launch_arguments
from hrl_control.tasks.files import bundled_tasks, read_task, with_changes

PARAMS = ROOT / "config" / "params.yaml"
ROS2 = pytest.mark.skipif(not shutil.which("ros2"), reason="ros2 launch is not installed")


@pytest.fixture
def launched(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def launch(task="standup", **given):
        return nodes(
            {name: default for name, default, _ in launch_arguments(task)} | given, tmp_path
        )

    return launch


@pytest.mark.parametrize("task", bundled_tasks())
def test_a_launch_file_names_only_what_exists(launched, task):
    tree = ast.parse((ROOT / "launch" / f"{task}.launch.py").read_text())
    assert f"return describe('{task}')" in ast.unparse(tree)
    for node in launched(task, realtime="true", params_file=str(PARAMS)):
        (entry,) = entry_points(group="console_scripts", name=node["executable"])
        assert callable(entry.load())
        file, values = node["parameters"]
        assert file == str(PARAMS)
        assert values["launched"]
        assert RunOptions.parse({k: v for k, v in values.items() if k != "launched"}).task == task


def test_the_example_parameter_file_is_valid():
    changes = {
        f"{node.removeprefix('/**/')}.{name}": value
        for node, section in yaml.safe_load(PARAMS.read_text()).items()
        for name, value in section["ros__parameters"].items()
    }
    assert with_changes(read_task("standup"), changes) != read_task("standup")


def test_a_simulation_stays_on_this_machine_unless_asked(launched):
    ranges = {node["additional_env"]["ROS_AUTOMATIC_DISCOVERY_RANGE"] for node in launched()}
    assert ranges == {"LOCALHOST"}
    assert not any(node["additional_env"] for node in launched(network="true"))
    assert not any(node["additional_env"] for node in launched(hardware="robot"))


def test_a_simulation_ignores_a_middlewares_own_peers_or_is_refused(launched, monkeypatch):
    monkeypatch.setenv("RMW_IMPLEMENTATION", "rmw_cyclonedds_cpp")
    monkeypatch.setenv("CYCLONEDDS_URI", "peers.xml")
    assert {node["additional_env"]["CYCLONEDDS_URI"] for node in launched()} == {""}
    monkeypatch.setenv("RMW_IMPLEMENTATION", "rmw_zenoh_cpp")
    with pytest.raises(UserError, match="rmw_zenoh_cpp cannot be kept to this machine"):
        launched()
    assert launched(network="true")
    assert launched(hardware="robot")


@pytest.mark.parametrize("task", bundled_tasks())
@pytest.mark.parametrize(("hardware", "plugin"), [("pybullet", "Topic"), ("mock", "Generic")])
def test_a_controller_manager_gets_fitting_files(launched, tmp_path, task, hardware, plugin):
    started = {node["executable"]: node for node in launched(task, hardware=hardware, rviz="true")}
    assert {"hrl_watchdog", "robot_state_publisher", "ros2_control_node"} <= set(started)
    assert Path(started["rviz2"]["arguments"][1]).is_file()
    controllers = yaml.safe_load((tmp_path / "controllers.yaml").read_text())
    assert controllers == yaml.safe_load((ROOT / "config/controllers" / f"{task}.yaml").read_text())
    assert {f"/**/{name}" for name in started["spawner"]["arguments"][1:-2]} <= set(controllers)
    assert started["spawner"]["arguments"][-2:] == [
        "--param-file",
        str(tmp_path / "controllers.yaml"),
    ]
    values = yaml.safe_load((tmp_path / "description.yaml").read_text())["/**"]["ros__parameters"]
    (only,) = ElementTree.fromstring(values["robot_description"]).iter("plugin")
    assert plugin in only.text


def test_on_hardware_only_the_packages_own_nodes_start_and_a_killed_one_resumes(launched):
    planner, *others = launched(hardware="robot")
    assert [node["executable"][4:] for node in others] == ["controller", "recorder", "watchdog"]
    assert restarted(planner, -9)["parameters"][-1]["resume"]
    assert restarted(planner, 2) is None


@pytest.mark.parametrize("given", [{"seed": "x"}, {"params_file": "none"}, {"policy": "none"}])
def test_a_bad_argument_starts_nothing(launched, given):
    with pytest.raises(UserError, match=r"seed|none"):
        launched(**given)


def test_runs_that_start_in_the_same_second_get_a_folder_each(launched):
    assert len({launched()[0]["parameters"][-1]["out"] for _ in range(3)}) == 3


def test_a_second_include_takes_neither_task_nor_folder_nor_namespace_from_the_first():
    roster, configurations = Roster(), {"task": "mine.yaml", "out": "a", "trials": "3"}

    def include(task, **given):
        configurations.update(given)
        defaults = {name: default for name, default, _ in launch_arguments(task)}
        arguments = roster.admit(defaults, configurations)
        return [arguments[name] for name in ("task", "out", "namespace", "trials")]

    assert include("") == ["mine.yaml", "a", "/", "3"]
    assert include("pendulum") == ["pendulum", "", "/pendulum_2", "3"]
    assert include("", ros_namespace="/lab", namespace="left") == [
        "mine.yaml",
        "",
        "/lab/left",
        "3",
    ]
    assert include("standup", out="a") == ["standup", "a", "/lab", "3"]
    assert include("standup", namespace="/own")[2] == "/own"
    assert configurations["task"] == "mine.yaml"
    with pytest.raises(ValueError, match="has the namespace /own"):
        include("standup", namespace="/own", hardware="robot")


@pytest.mark.parametrize(
    ("node", "values", "reason"),
    [
        ("/**/planner", {"gama": 0.5}, "did you mean 'gamma'"),
        ("/**", {"gamma": 7}, "planner.gamma"),
        ("/**/controller", {"hardware": "robot"}, "only as a launch argument"),
    ],
)
def test_a_bad_parameter_file_starts_nothing(launched, tmp_path, node, values, reason):
    (file := tmp_path / "a.yaml").write_text(yaml.safe_dump({node: {"ros__parameters": values}}))
    with pytest.raises(UserError, match=reason):
        launched(params_file=str(file))
    assert not (tmp_path / "runs").exists()


def test_launched_nodes_take_their_own_of_the_global_parameters(run):
    shared = {"launched": True, "robot_name": "r2", "gamma": 0.25, "out": run, "trials": 1}
    with node_processes(["simulator", "controller", "planner"], **shared) as started:
        assert started["planner"].wait(120) == 0
    assert read_task(run / "config.yaml").planner.gamma == 0.25


@pytest.mark.parametrize(("display", "reason"), [("", "is not set"), (":917", "cannot be opened")])
def test_the_gui_without_a_display_is_refused(launched, run, monkeypatch, capsys, display, reason):
    monkeypatch.setenv("DISPLAY", display)
    assert hrl("up", "standup", "--out", run, "--gui") == 2
    assert reason in capsys.readouterr().err
    assert not run.exists()
    with pytest.raises(UserError, match=reason):
        launched(gui="true")


@ROS2
def test_ros2_launch_learns_as_train_does(trained, run):
    command = ["ros2", "launch", "hrl_control", "standup.launch.py", "namespace:=lab"]
    subprocess.run([*command, f"out:={run}", "seed:=1", "trials:=5"], check=True, timeout=240)
    assert trials_of(run) == trials_of(trained)[:5]
    assert (run / "bag" / "metadata.yaml").exists()


@ROS2
def test_two_includes_end_without_ending_the_users_launch(tmp_path):
    include = '<include file="$(find-pkg-share hrl_control)/launch/{}.launch.py"/>'.format
    wait = (
        "until [ $(cat runs/*/trials.csv | wc -l) = 6 ]; do sleep 1; done; sleep 5; touch outlived"
    )
    (tmp_path / "wait.sh").write_text(wait)
    (tmp_path / "own.launch.xml").write_text(
        '<launch><arg name="trials" default="2"/><set_parameter name="robot_name" value="r2"/>'
        f'<group><push_ros_namespace namespace="lab"/>{include("standup")}</group>'
        f'{include("pendulum")}<executable cmd="sh wait.sh"/></launch>'
    )
    subprocess.run(["ros2", "launch", "own.launch.xml"], cwd=tmp_path, check=True, timeout=240)
    pendulum, standup = sorted((tmp_path / "runs").iterdir())
    assert "/lab/joint_states" in read_bag(standup / "bag")
    assert read_bag(pendulum / "bag")["/joint_states"][0][1].name == ["pivot"]
    assert (tmp_path / "outlived").exists()
