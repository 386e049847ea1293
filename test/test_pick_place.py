import json
import signal

import pytest
from ros_support import node_processes, read_bag
from support import hrl, learn, task_of, trials_of

from hrl_control import load

DOWN = {
    "task.target": [0.67, 0, 0.02],
    "subgoals.moves.place.skill": "package://hrl_control/config/demonstrations/down.csv",
}
FROM_LEFT, FROM_RIGHT, PLACE = range(3)


def as_taught(changes, approach):
    choices = iter([approach, PLACE])
    task = task_of("pick_place", changes | {"dmp_executor.learn": False})
    return learn(task, 1, choose=lambda: next(choices)).trials[0]


@pytest.mark.parametrize("changes", [{}, DOWN], ids=["up", "down"])
@pytest.mark.parametrize(("y", "better"), [(0.15, FROM_RIGHT), (-0.15, FROM_LEFT)])
def test_the_demonstration_works_by_the_approach_that_suits_the_place(changes, y, better):
    changes = changes | {"scene.object.places": [[0.67, y, 0.32]]}
    good, bad = as_taught(changes, better), as_taught(changes, 1 - better)
    assert good.success
    assert 0.1 < good.cost < bad.cost / 2


def test_a_grip_too_weak_for_the_weight_drops_the_object():
    trial = as_taught({"scene.object.mass": 20, "scene.object.places": [[0.67, 0.15, 0.32]]}, 1)
    assert not trial.success
    assert trial.cost > 2


@pytest.mark.parametrize("kind", ["options", "ham", "maxq"])
def test_a_hierarchy_sequences_the_moves_and_learns_the_approach(kind):
    changes = {"planner.type": kind, "planner.epsilon": 0, "dmp_executor.learn": False}
    task = task_of("pick_place", changes | {"scene.object.places": [[0.67, 0.15, 0.32]]})
    trials = learn(task, 4).trials
    assert {trial.subgoals for trial in trials[:2]} == {f"{FROM_LEFT} 2", f"{FROM_RIGHT} 2"}
    assert [(trial.subgoals, trial.success) for trial in trials[2:]] == [
        (f"{FROM_RIGHT} 2", True)
    ] * 2


def test_it_learns_the_approach_and_to_grasp_lower_and_the_nodes_do_the_same(run, tmp_path, capsys):
    assert hrl("train", "pick_place", "--out", run, "--trials", 30) == 0
    assert load(run / "skills" / "from_left.yaml").goal[2] < 0.097
    capsys.readouterr()
    assert hrl("eval", run, "--episodes", 6, "--json") == 0
    result = json.loads(capsys.readouterr().out)
    assert result["success_rate"] == 1
    assert result["mean_cost"] < 0.06

    other, names = tmp_path / "other", ["simulator", "dmp_executor", "recorder", "planner"]
    assert hrl("train", "pick_place", "--out", other, "--trials", 3) == 0
    options = {"task": "pick_place", "out": other, "trials": 7, "resume": True, "record": True}
    with node_processes(names, **options) as nodes:
        assert nodes["planner"].wait(120) == 0
        nodes["recorder"].send_signal(signal.SIGINT)
        nodes["recorder"].wait(30)
    assert trials_of(other) == trials_of(run)[:7]
    assert len(read_bag(other / "bag")["/joint_trajectory_controller/joint_trajectory"]) >= 12


def test_the_scene_rises_with_the_robots_base():
    raised = {"scene.object.places": [[0.67, 0.15, 0.32]], "robot.base_height": 0.7}
    assert as_taught(raised, FROM_RIGHT).success
