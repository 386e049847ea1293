"""Whole runs over DDS."""

import signal

import numpy as np
import yaml
from processes import finished, new_interpreter, process
from rclpy.node import Node
from ros_support import ROBOT, node_process, node_processes, probing, read_bag
from support import trials_of, wait_until

NODES = ["simulator", "controller", "recorder", "planner"]


def assert_bag_is_whole(run, prefix=""):
    bag, trials = read_bag(run / "bag"), trials_of(run)
    times = [time for time, _ in bag[f"{prefix}/joint_states"]]
    assert len(times) >= round(float(trials[-1]["robot_seconds"]) * 100)
    assert set(np.diff(times)) == {10_000_000}
    assert len(bag[f"{prefix}/hrl/trial"]) == len(trials)
    assert "<robot" in bag[f"{prefix}/robot_description"][0][1].data


def test_up_learns_as_train_does_and_records_it(trained, run):
    finished("up", "standup", "--out", run, "--seed", 1, "--trials", 20, "--namespace", "lab")
    assert trials_of(run) == trials_of(trained)[:20]
    assert_bag_is_whole(run, "/lab")


def test_separate_processes_learn_as_train_does(trained, run):
    with node_processes(NODES, out=run, seed=1, trials=10, record=True) as nodes:
        assert nodes["planner"].wait(240) == 0
        for child in nodes.values():
            child.send_signal(signal.SIGINT)
            assert "Traceback" not in child.output()
            assert child.returncode == 0
    assert trials_of(run) == trials_of(trained)[:10]
    assert_bag_is_whole(run)


def test_ctrl_c_and_resume_lose_nothing(trained, run):
    with process("hrl", "up", "standup", "--out", run, "--seed", 1) as child:
        wait_until(lambda: len(trials_of(run)) >= 3)
        child.send_signal(signal.SIGINT)
        assert "--resume" in child.output()
    trials = len(trials_of(run)) + 2
    finished("up", "standup", "--out", run, "--resume", "--trials", trials)
    assert trials_of(run) == trials_of(trained)[:trials]
    assert_bag_is_whole(run)


def test_a_killed_controller_rejoins(trained, run):
    with node_processes(["simulator", "planner"], out=run, seed=1, trials=6) as nodes:
        with node_process("controller", out=run, seed=1) as first:
            wait_until(lambda: len(trials_of(run)) >= 2)
            first.kill()
        with node_process("controller", out=run, seed=1):
            assert nodes["planner"].wait(120) == 0
    assert [row["subgoals"] for row in trials_of(run)[:2]] == [
        row["subgoals"] for row in trials_of(trained)[:2]
    ]
    assert len(trials_of(run)) == 6


def test_parameters_change_live_and_bad_ones_are_refused(run):
    arguments = "up", "standup", "--out", run, "--realtime", "--no-record"
    with process("hrl", *arguments) as child:
        wait_until(lambda: trials_of(run), 120)
        for node, name, value, reason in [
            ("planner", "gamma", "1.5", "out of range"),
            ("planner", "gama", "0.5", "did you mean 'gamma'"),
            ("planner", "generalisation", "1.0", "read-only"),
            ("controller", "noise", "loud", "valid number"),
            ("controller", "noise", ".nan", "noise"),
        ]:
            assert reason in finished("tune", node, name, value, status=2)
        finished("tune", "planner", "learning_rate", "1e-5")
        finished("tune", "controller", "authority", "0")
        assert "learning_rate: 1e-05" in finished("tune", "planner")

        # With no authority, the actor's noise is gone: commands rest exactly on grid values.
        with probing() as probe:
            commands = probe.collect(ROBOT.inputs["position"])
            probe.until(lambda: any(each.data[1] in (1.091, 2.182) for each in commands[10:]))
        assert child.poll() is None
        child.send_signal(signal.SIGINT)
        child.wait(30)
    stored = yaml.safe_load((run / "config.yaml").read_text())
    assert (stored["planner"]["learning_rate"], stored["controller"]["authority"]) == (1e-5, 0)


def test_the_other_nodes_end_when_up_is_killed(run):
    with new_interpreter("up", "standup", "--out", run, "--realtime") as child:
        wait_until(lambda: trials_of(run), 120)
        child.kill()
        assert "Traceback" not in child.communicate(timeout=60)[0]  # They share its output.
    assert read_bag(run / "bag")["/joint_states"]


def test_a_misspelt_start_up_parameter_is_refused(run):
    with node_process("planner", out=run, gama=0.5) as child:
        assert "did you mean 'gamma'" in child.output()
    assert child.returncode == 2


def test_a_simulation_refuses_to_run_beside_a_real_controller_manager(run):
    with probing():
        manager = Node("controller_manager")
        with node_processes(["simulator", "controller", "planner"], out=run) as nodes:
            assert "another robot" in nodes["planner"].output()
        manager.destroy_node()
