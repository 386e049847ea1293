import json
import math
from importlib.util import find_spec

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import hrl, learn, task_of, trials_of, walk

from bench.courier import PLANNERS, floor
from hrl_control.core.errors import UserError
from hrl_control.scenes.floor_plan import FloorPlan, neighbours
from hrl_control.simulation.bullet.library import pybullet
from hrl_control.subgoals.orders import NONE, Orders

MAP = "#####\n#A.b#\n#####\n"
TORCH = pytest.mark.skipif(not find_spec("torch"), reason="'make fun' installs PyTorch")
KINDS = [pytest.param(kind, marks=[TORCH] * (kind in ("fun", "lstm"))) for kind in PLANNERS]


def steps_of(history):
    return sum(len(trial.subgoals.split()) for trial in history.trials)


@pytest.mark.parametrize("kind", KINDS)
def test_every_planner_learns_to_deliver(kind):
    (taught,) = walk([task_of("courier", {"planner.type": kind})])
    frozen = task_of("courier", {"planner.type": kind, "planner.learn": False, "seed": 1})
    (tested,) = walk([frozen], 100, [taught.planner.to_arrays()])
    assert tested.history.successes >= 95
    assert steps_of(tested.history) < 100 * 25


def test_the_robot_learns_to_deliver_under_disturbances_too(run, capsys):
    assert hrl("train", "courier", "--out", run, "--set", "planner.type=hexq") == 0
    assert [trial["test"] + trial["success"] for trial in trials_of(run)[-61:]] == ["01"] + [
        "11"
    ] * 60
    capsys.readouterr()
    assert hrl("eval", run, "--json", "--perturb", "--seed", 5, "--episodes", 10) == 0
    assert json.loads(capsys.readouterr().out)["success_rate"] == 1


def test_a_discovered_hierarchy_halves_the_steps_on_an_unseen_map():
    changes = {"scene.map": floor(0, 2, 3), "trials.max_subgoals": 100_000}
    own, flat = (
        walk([task_of("courier", changes | {"planner.type": kind})], 30)[0].history
        for kind in ("hexq", "q_lambda")
    )
    assert own.successes == flat.successes == 30
    assert steps_of(own) < steps_of(flat) / 2


def test_two_that_cooperate_deliver_more_than_two_selfish_ones_and_than_one():
    teams = [({}, 2), ({"planner.cooperate": False}, 2), ({"task.team": []}, 1)]
    cooperative, selfish, alone = (
        steps_of(walk([task_of("couriers", changes)] * size, 20)[0].history)
        for changes, size in teams
    )
    assert cooperative < 0.95 * selfish < 0.95 * alone


def test_whatever_it_is_asked_the_robot_ends_in_the_right_cell_and_touches_no_wall():
    task, random = task_of("courier", {"planner.learn": False}), np.random.default_rng(0)
    visited = []

    def watch(world, supervisor):
        contacts = pybullet.getContactPoints(
            world.simulator.body, physicsClientId=world.simulator.client
        )
        assert {contact[2] for contact in contacts} <= {world.simulator.floor}
        assert max(map(abs, world.observation.velocity)) < 1.1 * task.robot.max_velocity[0]
        if not visited or visited[-1][0] is not supervisor.subgoal:
            visited.append((supervisor.subgoal, task.plan.cell_at(world.observation.object)))

    history = learn(task, 4, choose=lambda: int(random.integers(4)), watch=watch)
    assert {trial.ending for trial in history.trials} == {"time_limit"}
    for (subgoal, here), (_, there) in zip(visited, visited[1:], strict=False):  # noqa: RUF007
        if subgoal.index >= 0:
            wanted = neighbours(here)[subgoal.index]
            assert there == (wanted if task.plan.is_free(wanted) else here)
    assert 100 < sum(trial.reached for trial in history.trials) < 400


def test_a_robot_that_is_stuck_fails_its_trial():
    weak = {f"robot.limits.{side}_wheel.effort": 1e-6 for side in ("left", "right")}
    assert learn(task_of("courier", weak), 1).trials[0].ending == "failure"


@pytest.mark.parametrize(
    "text", [MAP.upper(), MAP.replace("\n", "\r\n"), f"\n  {MAP}\n\n".replace("\n", " \n\n")]
)
def test_a_map_is_read_as_people_type_it(text):
    plan = FloorPlan(text, 1)
    assert (plan.stations, plan.cells) == ({"A": (1, 1), "B": (1, 3)}, [(1, 1), (1, 2), (1, 3)])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "at least two stations"),
        ("A.a", "station A is drawn again"),
        ("A#B", "no way leads from station A to row 1, column 3"),
        ("A B", "row 1 has ' '"),
        (f"Floor\n{MAP}", "station O is drawn again"),
        (f"Map\n{MAP}", "row 2 has 5 cells, and row 1 has 3"),
        ("A" + "." * 1000 + "B", "more than 200"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_map_is_refused_with_the_reason(text, reason):
    with pytest.raises(UserError, match=f"scene.map: .*{reason}"):
        task_of("courier", {"scene.map": text})


def test_each_cell_belongs_to_a_room_and_lies_around_its_centre():
    plan = FloorPlan(floor(0, 3, 4), 0.5)
    assert len(plan.rooms()) == len(plan.cells)
    assert set(plan.rooms().values()) == set(range(1, 10))
    assert all(plan.cell_at(np.add(plan.centre(cell), 0.24)) == cell for cell in plan.cells)
    assert sum(math.prod(size) for _, size in plan.walls()) == (~plan.free).sum() * 0.25


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 1), st.integers(NONE, 3)), max_size=300))
def test_no_parcel_is_lost_or_carried_twice(events):
    orders = Orders(4, NONE, 2, 2, np.random.default_rng(0))
    for loads, courier, station in events:
        (orders.load if loads else orders.unload)(courier, station)
        carried = [source for source in orders.carried if source != NONE]
        assert len(orders.open) == 2
        assert len(set(carried) & orders.open.keys()) == len(carried)


def test_a_team_is_refused_without_its_nodes(run, capsys):
    assert hrl("train", "couriers", "--out", run) == 2
    assert "--namespace of red, blue" in capsys.readouterr().err
    assert not run.exists()
