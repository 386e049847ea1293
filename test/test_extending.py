"""The classes of docs/extending.md are as good as the built-in ones."""

import shlex
import shutil

import pytest
import yaml
from processes import finished
from support import ROOT, blocks, hrl, trials_of

from hrl_control import Policy
from hrl_control.runs.assembly import section_of
from hrl_control.runs.folder import open_config, store_section

NEW, TRAIN, EVAL = (shlex.split(line)[1:] for line in blocks("extending.md", "sh")[0].splitlines())
OWN = TRAIN[4:]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    for name, code in zip(
        ("bandit", "trim", "turn", "fan"), blocks("extending.md", "python"), strict=True
    ):
        assert len(code.splitlines()) < 40
        (tmp_path / f"{name}.py").write_text(code)
    assert hrl(*NEW) == 0
    return tmp_path


def test_they_learn_and_the_run_needs_no_other_file(folder, capsys):
    assert hrl(*TRAIN) == 0
    for each in folder.glob("*.py"):
        each.unlink()
    assert hrl(*EVAL) == 0
    assert "succeeded in 100%" in capsys.readouterr().out
    assert Policy.load(shutil.move("runs/own", "moved")).rate == 100


def test_nodes_and_a_resumed_run_give_the_same_trials(folder):
    assert hrl("train", "scara.yaml", "--out", "whole", "--trials", 6, *OWN) == 0
    finished("up", folder / "scara.yaml", "--out", folder / "parts", "--trials", 3, *OWN)
    assert hrl("train", "scara.yaml", "--out", "parts", "--trials", 6, "--resume") == 0
    assert trials_of(folder / "parts") == trials_of(folder / "whole")


def test_a_live_change_of_an_own_key_is_stored_with_the_copy_of_the_code(folder):
    assert hrl("train", "scara.yaml", "--out", "a", "--trials", 1, *OWN) == 0
    settings = section_of(open_config(folder / "a"), "planner").changed({"bonus": 2})
    store_section(folder / "a", "planner", settings)
    stored = yaml.safe_load((folder / "a/config.yaml").read_text())["planner"]
    assert (stored["bonus"], stored["type"][:7]) == (2, "inputs/")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("planner.bonsu=1", "did you mean 'bonus'"),
        ("planner.bonus=-1", "greater than or equal to 0"),
        ("controller.trim_rat=1", "did you mean 'trim_rate'"),
        ("subgoals.cuont=1", "did you mean 'count'"),
        ("task.angel=1", "did you mean 'angle'"),
        ("planner.type=q_lamda", "did you mean 'q_lambda'"),
        ("planner.type=trim.py:Trim", "subclass of Planner"),
        ("planner.type=bandit.py:Planner", "must define choose, learn"),
        ("subgoals.skill=controler", "did you mean 'controller'"),
    ],
)
def test_a_mistake_is_named_before_there_is_a_folder(folder, capsys, change, message):
    assert hrl(*TRAIN, "--set", change) == 2
    assert message in capsys.readouterr().err
    assert not (folder / "runs/own").exists()


def test_a_strangers_planner_needs_consent(folder, monkeypatch, capsys):
    assert hrl("train", "scara.yaml", "--out", "a", "--trials", 1, *OWN[2:4]) == 0
    monkeypatch.setenv("XDG_STATE_HOME", str(folder / "stranger"))
    assert hrl("report", "a", "--out", "a.html") == 0
    assert hrl("eval", "a") == 2
    assert "planner.type" in capsys.readouterr().err


def test_an_entry_point_names_a_planner(folder, monkeypatch):
    (info := folder / "bandit-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: bandit\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[hrl_control.planners]\nbandit = bandit:Bandit\n")
    monkeypatch.syspath_prepend(folder)
    changes = "--set", "planner.type=bandit", "--set", "planner.bonus=9"
    assert hrl("train", "scara.yaml", "--out", "a", "--trials", 1, *changes) == 0
    assert trials_of(folder / "a")[0]["subgoals"].startswith("0 1 2")


@pytest.mark.parametrize(("array", "status"), [('"steps": self.q', 0), ('"cells": {}', 2)])
def test_arrays_of_any_name_are_reported_and_other_objects_refused(folder, array, status):
    code = (folder / "bandit.py").read_text()
    (folder / "bandit.py").write_text(code.replace('{"q": self.q,', f'{{{array}, "q": self.q,'))
    assert hrl("train", "scara.yaml", "--out", "a", "--trials", 1, *OWN[2:4]) == status
    assert hrl("report", "a", "--out", "a.html") == 0
