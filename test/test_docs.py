"""The manual's examples run."""

import shlex

import pytest
import yaml
from support import ROOT, blocks, hrl, task_of, walk


def test_the_example_of_primitives_reaches_its_goals():
    exec(blocks("primitives.md", "python")[0], names := {})
    assert names["state"].position == pytest.approx([0.5, 4], abs=0.01)
    assert names["both"].position[-1] == pytest.approx([0, 0], abs=0.01)


def test_the_example_of_improving_finds_its_via_point():
    exec(blocks("moves.md", "python")[1], names := {})
    assert names["best"].rollout(0.01).position[30, 0] == pytest.approx(0.4, abs=0.01)


def test_the_tutorials_simulated_steps(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    (tmp_path / "runs").mkdir()
    (tmp_path / "runs" / "far.py").write_text(blocks("tutorial.md", "python")[0])
    for line in "".join(blocks("tutorial.md", "sh")).splitlines():
        assert hrl(*shlex.split(line)[1:]) == 0, line
    output = capsys.readouterr().out
    assert output.count("the tenth in trial") == 2
    assert "succeeded in 100%" in output


@pytest.mark.parametrize(("kind", "number"), [("options", 0), ("ham", 1), ("options", None)])
def test_the_example_hierarchies_learn_to_deliver(tmp_path, kind, number):
    (tmp_path / "own.py").write_text(blocks("hierarchies.md", "python")[0])
    changes = {"hierarchy.source": f"{tmp_path / 'own.py'}:hierarchy"}
    if number is not None:
        changes = yaml.safe_load(blocks("hierarchies.md", "yaml")[number])
    (learned,) = walk([task_of("courier", changes | {"planner.type": kind, "trials.limit": 300})])
    assert learned.history.passed == 60
