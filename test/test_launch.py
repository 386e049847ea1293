"""Launch files. Only the last test needs launch_ros, which no Python registry has."""

import ast
import subprocess
from importlib.metadata import entry_points
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from support import ROOT, trials_of

from hrl_control.errors import UserError
from hrl_control.nodes.launching import arguments, nodes, restarted
from hrl_control.runs.folder import RunOptions
from hrl_control.tasks.files import bundled_tasks, read_task, with_changes

PARAMS = ROOT / "config" / "params.yaml"


@pytest.fixture
def launched(tmp_path):
    def launch(task="standup", **given):
        return nodes({name: default for name, default, _ in arguments(task)} | given, tmp_path)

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
        assert RunOptions.parse(values).task == task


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


@pytest.mark.parametrize("task", bundled_tasks())
@pytest.mark.parametrize(("hardware", "plugin"), [("pybullet", "Topic"), ("mock", "Generic")])
def test_a_controller_manager_gets_fitting_files(launched, tmp_path, task, hardware, plugin):
    started = {node["executable"]: node for node in launched(task, hardware=hardware, rviz="true")}
    assert {"hrl_watchdog", "robot_state_publisher", "ros2_control_node"} <= set(started)
    assert Path(started["rviz2"]["arguments"][1]).is_file()
    controllers = yaml.safe_load((tmp_path / "controllers.yaml").read_text())
    assert controllers == yaml.safe_load((ROOT / "config/controllers" / f"{task}.yaml").read_text())
    assert {f"/**/{name}" for name in started["spawner"]["arguments"][1:]} <= set(controllers)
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


def test_ros2_launch_learns_as_train_does(trained, run):
    pytest.importorskip("launch_ros")
    command = ["ros2", "launch", "hrl_control", "standup.launch.py", "namespace:=lab"]
    subprocess.run([*command, f"out:={run}", "seed:=1", "trials:=5"], check=True, timeout=240)
    assert trials_of(run) == trials_of(trained)[:5]
    assert (run / "bag" / "metadata.yaml").exists()
