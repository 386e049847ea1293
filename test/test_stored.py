"""What release 0.1.0 stored, under Python 3.11, opens and goes on as it would have there.

`resumed` has the trials that this release ran when it resumed each run.
"""

import csv
import shutil

import pytest
from support import ROOT, hrl, trials_of

from hrl_control import load, read_tables

TASKS = {"reach": "inputs/reach.yaml", "swing": "inputs/swing.yaml"}


@pytest.fixture
def stored(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "test/stored/format_1", folder := tmp_path / "stored")
    for config in folder.glob("*/config.yaml"):
        config.write_text(config.read_text().replace("/STORED", str(folder)))
    monkeypatch.chdir(folder)
    return folder


@pytest.mark.parametrize("name", ["standup", "pendulum", "pick_place", "courier", *TASKS])
def test_a_run_resumes_with_the_same_trials(stored, name):
    expected = list(csv.DictReader((stored / "resumed" / f"{name}.csv").read_text().splitlines()))
    options = "--out", name, "--resume", "--trials", len(expected)
    assert hrl("train", TASKS.get(name, name), *options) == 0
    for row, wanted in zip(trials_of(stored / name), expected, strict=True):
        # In that release, a trial's start depended a little on how the last one had ended.
        for column, within in (("robot_seconds", 0.06), ("reward", 0.002), ("cost", 0.002)):
            assert float(row.pop(column, 0)) == pytest.approx(
                float(wanted.pop(column, 0)), abs=within
            )
        assert row == wanted


def test_a_bag_and_a_skill_open(stored):
    assert hrl("report", "standup", "--out", "a.html") == 0
    tables = read_tables("standup/bag", "trials", "joints")
    assert len(tables["joints"]) >= 2 * 100 * tables["trials"][0]["robot_seconds"]
    assert load("inputs/skill.yaml").rollout().position[-1] == pytest.approx([1, -0.5])
