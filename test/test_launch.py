"""Launch files. Only the last test needs launch_ros, which no Python registry has."""

import ast
import subprocess
from importlib.metadata import entry_points

import pytest
import yaml
from support import ROOT, trials_of

from hrl_control.errors import UserError
from hrl_control.nodes.launching import arguments, nodes
from hrl_control.runs.folder import RunOptions
from hrl_control.tasks.files import bundled_tasks, read_task, with_changes

PARAMS = ROOT / "config" / "params.yaml"


def launched(task="standup", **given):
    return nodes({name: default for name, default, _ in arguments(task)} | given)


@pytest.mark.parametrize("task", bundled_tasks())
def test_a_launch_file_names_only_what_exists(task):
    tree = ast.parse((ROOT / "launch" / f"{task}.launch.py").read_text())
    assert f"return describe('{task}')" in ast.unparse(tree)
    for node in launched(task, params_file=str(PARAMS)):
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


def test_a_simulation_stays_on_this_machine_unless_asked():
    ranges = {node["additional_env"]["ROS_AUTOMATIC_DISCOVERY_RANGE"] for node in launched()}
    assert ranges == {"LOCALHOST"}
    assert not any(node["additional_env"] for node in launched(network="true"))


@pytest.mark.parametrize("given", [{"seed": "x"}, {"params_file": "none"}, {"policy": "none"}])
def test_a_bad_argument_starts_nothing(given):
    with pytest.raises(UserError, match=r"seed|none"):
        launched(**given)


def test_ros2_launch_learns_as_train_does(trained, run):
    pytest.importorskip("launch_ros")
    command = ["ros2", "launch", "hrl_control", "standup.launch.py", "namespace:=lab"]
    subprocess.run([*command, f"out:={run}", "seed:=1", "trials:=5"], check=True, timeout=240)
    assert trials_of(run) == trials_of(trained)[:5]
    assert (run / "bag" / "metadata.yaml").exists()
