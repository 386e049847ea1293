"""A run holds all that it needs, takes later edits or refuses them, and means what it says."""

import json
import shutil
import signal

import numpy as np
import pytest
import trimesh
import yaml
from PIL import Image
from processes import process
from support import ROOT, hrl, learn, task_of, trials_of, wait_until
from urdfs import FOLDING, joint, link, write_urdf

from hrl_control import DMP, save
from hrl_control.core.errors import UserError
from hrl_control.nodes.bringup.roster import rejoining
from hrl_control.runs.assembly import build_task
from hrl_control.runs.folder import open_run
from hrl_control.runs.options import RunOptions
from hrl_control.runs.resolving import resolve
from hrl_control.tasks.files import read_task

T = np.linspace(0, 1, 50)
EASE = (1 - np.cos(np.pi * T[:, None])) / 2
REACH = {
    "task": {"type": "reach", "goal": {"shoulder": [0.4, 0.6]}, "hold_time": 0.1},
    "robot": {"urdf": "r.urdf", "limits": {"shoulder": {"velocity": 1.0}}},
    "subgoals": {"grid": {"shoulder": [0.5], "elbow": [0]}, "duration": 1.0},
}
SWING = {
    "task": {"type": "sequence", "cost": "cost.py:cost"},
    "robot": {"urdf": "r.urdf"},
    "subgoals": {"moves": {"swing": {"skill": "skill.yaml"}}},
}
COST = """from pathlib import Path
WEIGHT = float(Path(__file__).with_name("weight.txt").read_text())
def cost(move):
    return WEIGHT * move.position[-1, 0]
"""


@pytest.fixture
def own(tmp_path, monkeypatch):
    """The user's own folder."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.chdir(tmp_path)
    shape = '<collision><geometry><mesh filename="part.stl"/></geometry></collision>'
    write_urdf((folder := tmp_path / "own") / "r.urdf", fore=link("fore", more=shape))
    trimesh.creation.box((0.05,) * 3).export(folder / "part.stl")
    save(DMP.fit(T, EASE * [1, -0.5], names=["shoulder", "elbow"]), folder / "skill.yaml")
    files = {"cost.py": COST, "weight.txt": "2", "reach.yaml": json.dumps(REACH)}
    for name, text in (files | {"swing.yaml": json.dumps(SWING)}).items():
        (folder / name).write_text(text)
    return folder


def figures(capsys, run, *options):
    capsys.readouterr()
    assert hrl("eval", run, "--episodes", 2, "--perturb", "--json", *options) == 0
    return json.loads(capsys.readouterr().out)


def edit(path, **sections):
    values = yaml.safe_load(path.read_text())
    path.write_text(json.dumps(values | {k: values.get(k, {}) | v for k, v in sections.items()}))


def test_a_moved_run_gives_the_same_figures_and_resumes_without_its_sources(
    own, run, capsys, caplog
):
    assert hrl("train", own / "swing.yaml", "--out", "a", "--trials", 2) == 0
    assert hrl("train", own / "swing.yaml", "--out", "a", "--trials", 2, "--resume") == 0
    assert "keeps its own" not in caplog.text
    before = figures(capsys, "a")
    assert before["mean_cost"] == pytest.approx(2, abs=0.1)
    save(DMP.fit(T, EASE * [1, -0.5], names=["elbow", "shoulder"]), own / "skill.yaml")
    (own / "weight.txt").write_text("7")
    assert hrl("train", own / "swing.yaml", "--out", "a", "--trials", 2, "--resume") == 0
    assert "keeps its own subgoals.moves.swing.skill, task.cost." in caplog.text
    assert figures(capsys, "a") == before
    shutil.rmtree(own)
    shutil.move("a", run)
    assert figures(capsys, run) == before
    assert hrl("train", run / "config.yaml", "--out", run, "--resume", "--trials", 3) == 0
    assert str(own) not in (run / "config.yaml").read_text()


def test_code_that_a_folder_brings_runs_only_with_consent(own, run, capsys, monkeypatch):
    (own / "cost.py").write_text(COST + "open('ran_' + 'here', 'w').close()\n")
    assert hrl("train", own / "swing.yaml", "--out", run, "--trials", 1) == 0
    (marker := own.with_name("ran_here")).unlink()
    monkeypatch.setenv("XDG_STATE_HOME", str(own.with_name("another_user")))
    for command in (
        ["eval", run],
        ["train", own / "swing.yaml", "--out", "b", "--policy", run],
        ["train", run / "config.yaml", "--out", run, "--resume"],
        ["check", run / "config.yaml"],
    ):
        assert hrl(*command) == 2
        assert "--trust-code" in capsys.readouterr().err
    assert hrl("report", run, "--out", "a.html") == 0
    assert not marker.exists()
    assert figures(capsys, run, "--trust-code") == figures(capsys, run)
    next(run.rglob("cost.py")).write_text("def cost(move): return 0")
    assert hrl("eval", run) == 2


@pytest.mark.parametrize("way", [["--resume"], ["--policy", "a"]])
def test_an_edit_to_the_task_file_takes_effect_and_earlier_changes_stay(own, way):
    task, out = own / "reach.yaml", "a" if way == ["--resume"] else "b"
    assert hrl("train", task, "--out", "a", "--trials", 2, "--set", "planner.gamma=0.25") == 0
    edit(task, task={"fail_outside": {"shoulder": [-1, 0.3]}})
    edit(task, robot={"limits": {"shoulder": {"velocity": 0.5}}})
    assert hrl("train", task, "--out", out, "--trials", 3, *way) == 0
    assert trials_of(own.with_name("a"))[1]["ending"] == "success"
    assert trials_of(own.with_name(out))[-1]["ending"] == "failure"
    config = read_task(own.with_name(out) / "config.yaml")
    assert (config.planner.gamma, config.robot.limits["shoulder"].velocity) == (0.25, 0.5)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"fore": link("fore", 3), "more": link("a") + joint("a", "fore", "a", kind="fixed")}, ""),
        (FOLDING, "origin and axis of 'elbow'"),
        (
            {"elbow": joint("elbow", "upper", "fore", "0.3 0 0", kind="prismatic")},
            "type of 'elbow'",
        ),
    ],
)
def test_a_policy_runs_only_on_a_body_that_it_fits(own, capsys, changes, reason):
    assert hrl("train", own / "reach.yaml", "--out", "a", "--trials", 1) == 0
    write_urdf(own / "r.urdf", **changes)
    status = hrl("train", own / "reach.yaml", "--out", "b", "--trials", 1, "--policy", "a")
    assert (status, reason in capsys.readouterr().err) == (2 * bool(reason), True)


def test_a_change_that_the_policy_cannot_take_is_refused_by_name(own, run, capsys):
    assert hrl("train", own / "reach.yaml", "--out", run, "--trials", 1) == 0
    assert hrl("eval", run, "--set", "subgoals.grid.shoulder=5") == 2
    assert "subgoals.grid" in capsys.readouterr().err
    edit(own / "reach.yaml", controller={"position_width": 0.1})
    assert hrl("train", own / "reach.yaml", "--out", run, "--resume") == 2
    assert "controller.position_width = 0.5, not 0.1" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("names", "goal", "reason"),
    [(["shoulder"], [60], "'shoulder' from .* limits -2 to 2"), ("xyz", [400, 0, 100], "reaches")],
)
def test_a_skill_outside_the_limits_is_refused(own, names, goal, reason):
    save(DMP.fit(T, EASE * goal, names=names), own / "skill.yaml")
    with pytest.raises(UserError, match=reason):
        task_of(own / "swing.yaml", {"robot.hand_link": "fore"})


@pytest.mark.parametrize(
    ("changes", "success"),
    [
        ({}, True),
        ({"scene.object.places": [[-0.8, 0.5, 0]]}, False),
        ({"scene.object.places": [[0.75, 0, 0.32]]}, False),
        ({"scene.object.radius": 0.02}, False),
    ],
    ids=["held", "far", "just out of reach", "too thin"],
)
def test_a_sequence_succeeds_only_if_it_has_had_the_object(tmp_path, changes, success):
    ends = np.array([[0.48, 0, 0.45], [0.67, 0, 0.42], [0.67, 0, 0.46]])
    moves = {}
    for number, (name, grip) in enumerate([("pick", "close"), ("lift", "open")]):
        way = ends[number] + EASE * (ends[number + 1] - ends[number])
        save(DMP.fit(2 * T, way, names="xyz"), tmp_path / f"{name}.yaml")
        moves[name] = {"skill": str(tmp_path / f"{name}.yaml"), "grip": grip}
    scene = {"scene.object.places": [[0.67, 0, 0.32]], "scene.object.spread": 0}
    plain = {"task": {"type": "sequence"}, "subgoals.moves": moves, "hierarchy": {}}
    (trial,) = learn(task_of("pick_place", plain | scene | changes), 1).trials
    assert (trial.reached, trial.success) == (2, success)


def test_a_robot_without_masses_is_drawn_and_an_oscillating_servo_ends_its_trials(tmp_path, run):
    task, gif = tmp_path / "a.yaml", tmp_path / "a.gif"
    assert hrl("new", ROOT / "docs/tutorial/scara.urdf.xacro", "--out", task) == 0
    changes = "--set", "robot.command_interface=effort", "--set", "trials.max_subgoals=1"
    assert hrl("train", task, "--out", run, "--trials", 2, *changes) == 0
    assert float(trials_of(run)[-1]["robot_seconds"]) < 60
    options = "--episodes", 1, "--set", "trials.start_time=0.01", "--set", "subgoals.duration=0.1"
    assert hrl("eval", run, *options, "--animation", gif) == 0
    assert (np.array(Image.open(gif).convert("L"))[40:] < 190).sum() > 500
    assert hrl("eval", run, "--animation", task) == 2


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_a_run_whose_own_code_hangs(own, run, number):
    hang = f"def cost(move):\n    open({str(own)!r} + '/hangs', 'w')\n    while True: pass"
    (own / "cost.py").write_text(hang)
    with process("hrl", "train", own / "swing.yaml", "--out", run) as child:
        wait_until((own / "hangs").exists)
        child.send_signal(number)
        assert child.wait() == 130


def test_an_error_in_the_users_code_is_one_message(own, run, capsys):
    (own / "cost.py").write_text("def cost(move):\n    return 1 / 0")
    assert hrl("train", own / "swing.yaml", "--out", run) == 2
    assert f"ZeroDivisionError('division by zero') at {own}/cost.py:2" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("hardware", "changes", "expected"),
    [
        ("simulator", {}, (0.7, 0.1)),
        ("robot", {}, (0, 0)),
        ("robot", {"controller.review_noise": 0.2}, (0.2, 0)),
        ("robot", {"safety.re_exploration": True}, (0.7, 0.1)),
    ],
)
def test_exploration_jumps_on_hardware_only_when_asked(trained, run, hardware, changes, expected):
    options = RunOptions(out=str(run), policy=str(trained), keep_learning=True, hardware=hardware)
    with open_run(options, build_task(config := resolve(options, changes))):
        joining = resolve(options.changed(rejoining(str(run))), {})
    for each in (config, joining):
        assert (each.controller.review_noise, each.planner.review_temperature) == expected
