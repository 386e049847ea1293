"""What a bag holds, and that it survives its recorder."""

import resource
import signal
import time

import numpy as np
import pytest
from rclpy.parameter import Parameter
from rclpy.parameter_client import AsyncParameterClient
from rclpy.serialization import serialize_message
from ros_support import ROBOT, node_processes, probing, read_bag
from rosbags.highlevel import AnyReader
from std_msgs.msg import String
from support import trials_of, wait_until

from hrl_control import read_tables
from hrl_control.bags.cdr import nanoseconds
from hrl_control.bags.reading import Bag
from hrl_control.bags.writing import BagWriter

NODES = ["simulator", "controller", "recorder", "planner"]


def test_a_bag_has_every_tick_and_signal_and_the_qos_for_replay(recorded):
    bag, trials = read_bag(recorded / "bag"), trials_of(recorded)
    ticks = round(float(trials[-1]["robot_seconds"]) * 100)
    for name in ("joint_states", "imu_sensor_broadcaster/imu", ROBOT.commands.name):
        assert ticks <= len(bag[f"/lab/{name}"]) <= ticks + 2
    assert all(at == nanoseconds(state.header.stamp) for at, state in bag["/lab/joint_states"])

    signals = [message.status[0] for _, message in bag["/lab/hrl/learning"]]
    steps = sum(len(trial["subgoals"].split()) for trial in trials)
    for learner in ("planner", "controller"):
        own = [{p.key: float(p.value) for p in s.values} for s in signals if s.name == learner]
        assert len(own) == steps
        assert all({"reward", "td_error"} <= each.keys() for each in own)
    nodes = {message.status[0].name for _, message in bag["/lab/hrl/parameters"]}
    assert nodes == {"planner", "controller", "simulator"}
    with AnyReader([recorded / "bag"]) as reader:
        profiles = {each.topic: each.ext.offered_qos_profiles[0] for each in reader.connections}
    latched = {name for name, qos in profiles.items() if qos.durability.name == "TRANSIENT_LOCAL"}
    assert latched == {"/lab/robot_description", "/lab/hrl/run", "/lab/hrl/parameters"}


def test_messages_that_the_metadata_has_not_yet_counted_are_read(tmp_path):
    writer = BagWriter(bag := tmp_path / "bag")
    writer.add_topic("/words", "std_msgs/msg/String", latched=False)
    counted = []
    for stamp in (1, 2):
        writer.write("/words", stamp, serialize_message(String(data=str(stamp))))
        writer.flush()
        counted.append((bag / "metadata.yaml").read_bytes())
    (bag / "metadata.yaml").write_bytes(counted[0])
    assert [each.data for _, each in read_bag(bag, killed=True)["/words"]] == ["1", "2"]
    assert [each.time for each in Bag(bag)] == [1, 2]
    writer.close()


@pytest.mark.parametrize("fault", ["kill", "full disk"])
def test_a_recorder_that_dies_loses_at_most_a_second_and_keeps_live_changes(run, fault):
    options = {"out": run, "record": True, "realtime": True}
    with node_processes(NODES, **options) as nodes, probing() as probe:
        states, client = probe.collect(ROBOT.joint_states), AsyncParameterClient(probe, "planner")
        probe.until(lambda: trials_of(run))
        probe.until(client.set_parameters([Parameter("gamma", value=0.25)]).done)
        end = time.monotonic() + 1.2
        probe.until(lambda: time.monotonic() > end)
        if fault == "kill":
            nodes["recorder"].send_signal(signal.SIGKILL)
        else:
            size = (run / "bag" / "bag_0.mcap").stat().st_size + 1000
            resource.prlimit(nodes["recorder"].pid, resource.RLIMIT_FSIZE, (size, size))
        wait_until(nodes["recorder"].poll)
    times = [at for at, _ in read_bag(run / "bag", killed=fault == "kill")["/joint_states"]]
    assert nanoseconds(states[-1].header.stamp) - times[-1] < 1e9
    assert set(np.diff(times)) == {10_000_000}
    tables = read_tables(run / "bag", "parameters", "diagnostics")
    (change,) = (row for row in tables["parameters"] if row["before"] is not None)
    assert (change["node"], change["name"], change["value"]) == ("planner", "gamma", 0.25)
    assert any(row["name"] == "longest_ms" and row["value"] > 0 for row in tables["diagnostics"])
