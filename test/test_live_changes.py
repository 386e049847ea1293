"""Random changes of live parameters, valid and not, in the middle of a run over DDS."""

import math

import numpy as np
import pytest
from rclpy.parameter import Parameter
from rclpy.parameter_client import AsyncParameterClient
from ros_support import node_processes, probing
from support import task_of, trials_of

from hrl_control.core.settings import bounds_of, is_live
from hrl_control.nodes.io.topics import RobotTopics

ODD = [math.nan, math.inf, -1, 0, 2, 5e-324, 1e300, 2**62, "1e-5", "loud", "", True, [1.0], ["a"]]


def draw(field, random):
    bounds = list(bounds_of(field).values())
    if random.random() < 0.4 or not bounds:
        return ODD[random.integers(len(ODD))]
    value = random.choice([*bounds, random.uniform(bounds[0], bounds[-1])])
    return field.annotation(value)


@pytest.mark.parametrize("name", ["standup", "pick_place"])
def test_500_random_changes_crash_nothing(run, name):
    task, random = task_of(name), np.random.default_rng(0)
    names = ["planner", task.config.skill, "simulator"]
    with node_processes(names, task=name, out=run, trials=100_000) as nodes, probing() as probe:
        commands = probe.collect(RobotTopics(task.config).commands)
        clients = {node: AsyncParameterClient(probe, node) for node in names}
        probe.until(lambda: trials_of(run))
        assert all(client.wait_for_services(30) for client in clients.values())
        accepted = 0
        for node in random.choice(names, 500):
            fields = type(getattr(task.config, node)).model_fields
            key = random.choice(list(fields))
            value = draw(fields[key], random)
            future = clients[node].set_parameters([Parameter(str(key), value=value)])
            probe.until(lambda future=future, node=node: future.done() or nodes[node].poll())
            (result,) = future.result().results
            assert result.successful or result.reason
            accepted += result.successful
        for node in names:  # Many values are valid and slow. Taking them back must act at once.
            settings = getattr(task.config, node)
            live = [key for key, field in type(settings).model_fields.items() if is_live(field)]
            future = clients[node].set_parameters(
                [Parameter(key, value=getattr(settings, key)) for key in live]
            )
            probe.until(future.done)
        done = len(trials_of(run))
        probe.until(lambda: len(trials_of(run)) > done)
        assert [child.poll() for child in nodes.values()] == [None] * 3
    assert 100 < accepted < 400
    points = (
        [p.positions for m in commands for p in m.points]
        if task.has_cost
        else [m.data for m in commands]
    )
    assert ((task.robot.lower <= points) & (points <= task.robot.upper)).all()
