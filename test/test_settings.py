import pytest
from support import ROOT, hrl

from hrl_control.reference import reference
from hrl_control.tasks.files import parse_changes, read_task, to_yaml, with_changes


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("planner.gama=0.5", "did you mean 'gamma'?"),
        ("planer.gamma=0.5", "did you mean 'planner'?"),
        ("planner.gamma=2", "planner.gamma: Input should be less than or equal to 1"),
        ("planner.gamma=.nan", "finite"),
        ("seed=2020-13-45", "seed: Input should be a valid integer"),
        ("planner.gamma=yes", "must be a number"),
        ("planner.gamma=[", "not valid YAML"),
        ("planner.gamma", "must look like"),
        ("robot.joints=[hip, ankle]", "unknown joint 'ankle'"),
        ("robot.urdf=missing.urdf", "does not exist"),
        ("subgoals.grid.hip=[150]", "angles are in radians"),
        ("subgoals.grid.hip=1000000000", "3000000000 sub-goals"),
    ],
)
def test_a_bad_value_is_refused_with_the_reason_and_leaves_no_folder(run, capsys, change, reason):
    assert hrl("train", "standup", "--out", run, "--set", change) == 2
    assert reason in capsys.readouterr().err
    assert not run.exists()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "expected 'key: value' lines"),
        ("seed: 1\nseed: 2", "given again on line 2"),
        ("seed: " + "[" * 5000, "nested more than"),
        ("#" * 200_000, "larger than the limit"),
        ("task: {type: standup}", "robot: this key is required"),
        ("a: &a [*a]", "aliases make more than"),
        ("version: 3", "has format 3"),
    ],
    ids=["empty", "repeated", "deep", "large", "incomplete", "endless", "newer"],
)
def test_a_bad_task_file_is_refused_with_the_reason(tmp_path, run, capsys, text, reason):
    (tmp_path / "task.yaml").write_text(text)
    assert hrl("train", tmp_path / "task.yaml", "--out", run) == 2
    assert reason in capsys.readouterr().err


def test_numbers_are_taken_as_people_type_them():
    changes = parse_changes([("planner.learning_rate", "1e-5"), ("controller.stiffness", "2")])
    config = with_changes(read_task("standup"), changes)
    assert (config.planner.learning_rate, config.controller.stiffness) == (0.00001, 2.0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_stored_configuration_reads_back(tmp_path, encoding):
    config = read_task("standup")
    (tmp_path / "task.yaml").write_text(to_yaml(config), encoding, newline="\r\n")
    assert read_task(tmp_path / "task.yaml") == config


def test_the_reference_page_is_current():
    assert (ROOT / "docs" / "parameters.md").read_text() == reference(), "run: make docs"


def test_changes_are_not_themselves_changed():
    changes = {"planner": {"gamma": 0.5}, "planner.gamma": 0.7}
    assert with_changes(read_task("standup"), changes).planner.gamma == 0.7
    assert changes["planner"] == {"gamma": 0.5}
