"""`hrl train` and `hrl eval`, and the run's folder."""

import json
import shutil
import signal

import numpy as np
import pytest
from PIL import Image
from processes import process
from support import hrl, trials_of, wait_until

from hrl_control.runs.folder import load_policy

NOISY = ("--set", "simulator.variation=0.1", "--set", "simulator.position_noise=0.01")


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def assert_same_run(run, other):
    assert trials_of(run) == trials_of(other)
    np.testing.assert_equal(load_policy(run), load_policy(other))


def test_a_run_ends_with_a_success_that_needed_no_exploration(trained):
    trials, summary = trials_of(trained), json.loads((trained / "summary.json").read_text())
    successes = [int(row["trial"]) for row in trials if row["success"] == "1"]
    assert [int(row["trial"]) for row in trials] == list(range(1, summary["trials"] + 1))
    assert summary["solved_at_trial"] == successes[9]
    assert summary["robot_seconds"] == pytest.approx(float(trials[-1]["robot_seconds"]))
    assert (trials[-1]["success"], trials[-1]["test"]) == ("1", "1")


def test_evaluating_stands_up_draws_it_and_changes_nothing(trained, tmp_path, capsys):
    before, gif = files_of(trained), tmp_path / "standup.gif"
    assert hrl("eval", trained, "--episodes", 3, "--json", "--animation", gif) == 0
    assert json.loads(capsys.readouterr().out)["success_rate"] == 1
    assert files_of(trained) == before
    with Image.open(gif) as film:
        first = np.array(film.convert("L"))
        film.seek(film.n_frames - 1)
        last = np.array(film.convert("L"))
    top = [np.flatnonzero((image[40:] < 150).any(axis=1))[0] for image in (first, last)]
    assert top[1] < top[0] - 100


def test_a_policy_runs_in_a_new_run_without_learning(trained, run):
    assert hrl("train", "standup", "--out", run, "--policy", trained, "--trials", 3) == 0
    assert [row["success"] for row in trials_of(run)] == ["1"] * 3
    after, before = load_policy(run), load_policy(trained)
    np.testing.assert_equal(after["controller"], before["controller"])
    np.testing.assert_equal(after["planner"]["steps"], before["planner"]["steps"])


@pytest.mark.parametrize(
    ("task", "trials"), [("standup", 20), ("pendulum", 8), ("pick_place", 4), ("courier", 4)]
)
def test_resuming_continues_exactly(tmp_path, run, task, trials):
    options = "--seed", 1, *NOISY, *["--set", "trials.max_subgoals=20"] * (task == "courier")
    hrl("train", task, "--out", tmp_path / "whole", "--trials", trials, *options)
    hrl("train", task, "--out", run, "--trials", trials // 2, *options)
    with process("hrl", "train", task, "--out", run, "--trials", trials, "--resume") as child:
        assert child.wait(120) == 0
    assert len(trials_of(run)) == trials
    assert_same_run(run, tmp_path / "whole")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_keeps_every_finished_trial(tmp_path, run, number):
    with process("hrl", "train", "standup", "--out", run, "--trials", 10000) as child:
        wait_until(lambda: len(trials_of(run)) >= 5)
        child.send_signal(number)
        assert "Traceback" not in child.output()
    trials = len(trials_of(run)) + 3
    assert hrl("train", "standup", "--out", run, "--trials", trials, "--resume") == 0
    hrl("train", "standup", "--out", tmp_path / "whole", "--trials", trials)
    assert_same_run(run, tmp_path / "whole")


def test_seeds_differ(tmp_path):
    for seed in (1, 2):
        hrl("train", "standup", "--out", tmp_path / str(seed), "--trials", 2, "--seed", seed)
    assert trials_of(tmp_path / "1") != trials_of(tmp_path / "2")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["standup"], "never overwritten"),
        (["standup", "--resume", "--seed", 9], "cannot change it"),
        (["standup", "--resume", "--trials", 1], "already has"),
        (["standup", "--resume", "--set", "subgoals.grid.hip=5"], "was learned with"),
        (["pendulum", "--resume"], "not of pendulum"),
    ],
)
def test_an_existing_run_is_left_alone(trained, capsys, arguments, reason):
    before = files_of(trained)
    assert hrl("train", *arguments, "--out", trained) == 2
    assert reason in capsys.readouterr().err
    assert files_of(trained) == before


def test_a_damaged_or_newer_checkpoint_is_named(trained, run, capsys):
    shutil.copytree(trained, run)
    path = run / "checkpoint" / f"planner-{len(trials_of(run))}.npz"
    path.write_bytes(path.read_bytes()[:100])
    assert hrl("eval", run) == 2
    assert f"{path} cannot be read" in capsys.readouterr().err
    np.savez(path, version=99)
    assert hrl("eval", run) == 2
    assert "has format 99" in capsys.readouterr().err
    path.unlink()
    assert hrl("train", "standup", "--out", run, "--resume") == 0
    assert_same_run(run, trained)


def test_a_run_ends_with_the_trial_that_uses_up_its_robot_minutes(run, capsys):
    for minutes, more in ((0.2, ()), (0.4, ["--resume"])):
        assert hrl("train", "standup", "--out", run, "--robot-minutes", minutes, *more) == 0
        before, last = (float(row["robot_seconds"]) for row in trials_of(run)[-2:])
        assert before < 60 * minutes <= last
    assert "--resume" not in capsys.readouterr().out


@pytest.mark.parametrize("minutes", ["0", "-1", "nan", "inf", "ten"])
def test_robot_minutes_must_be_a_number_above_zero(run, capsys, minutes):
    assert hrl("train", "standup", "--out", run, "--robot-minutes", minutes) == 2
    assert "above 0" in capsys.readouterr().err
