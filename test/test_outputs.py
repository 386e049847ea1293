"""A command replaces only an earlier output of the same kind."""

import pytest
from matplotlib.figure import Figure
from PIL import Image
from support import hrl

from hrl_control.core.errors import UserError
from hrl_control.core.outputs import SIGNATURES, check_output
from hrl_control.reports.html import page

DEMONSTRATION = "time,a\n0,0\n0.5,0.25\n1,1\n"  # as regular as a roll-out


@pytest.fixture(autouse=True)
def taught(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "demo.csv").write_text(DEMONSTRATION)
    assert hrl("teach", "demo.csv", "--out", "skill.yaml") == 0


def test_each_kind_replaces_itself_and_no_other(tmp_path):
    assert hrl("rollout", "skill.yaml", "--out", "out.csv") == 0
    for suffix in ("png", "svg", "pdf"):
        Figure((1, 1)).savefig(f"plot.{suffix}")
    Image.new("P", (1, 1)).save("a.gif")
    (tmp_path / "report.html").write_bytes(page({}))
    (tmp_path / "index.html").write_text("<!doctype html><title>Mine</title>")
    (tmp_path / "task.yaml").write_text("version: 1\ntask:\n  kind: discrete\n")
    kinds = {"skill": "skill", "out": "roll-out", "plot": "picture", "a": "animation"}
    for path in tmp_path.iterdir():
        for kind in SIGNATURES:
            if kind == kinds.get(path.stem, path.stem):
                check_output(path, kind)
            else:
                with pytest.raises(UserError, match=f"is no {kind}"):
                    check_output(path, kind)


def test_commands_rerun_into_new_folders_and_keep_a_demonstration(tmp_path):
    for _ in range(2):
        assert hrl("teach", "demo.csv", "--out", "a/b/skill.yaml") == 0
        assert hrl("rollout", "a/b/skill.yaml", "--out", "c/out.csv") == 0
    assert hrl("teach", "c/out.csv", "--out", "skill.yaml") == 0
    assert hrl("rollout", "skill.yaml", "--out", "demo.csv") == 2
    assert hrl("teach", "demo.csv", "--out", ".") == 2
    assert hrl("teach", "demo.csv", "--out", "x.png", "--plot", "x.png") == 2
    assert (tmp_path / "demo.csv").read_text() == DEMONSTRATION


def test_an_input_is_kept_under_any_name(tmp_path):
    (tmp_path / "soft").symlink_to("skill.yaml")
    (tmp_path / "hard").hardlink_to("skill.yaml")
    for name in ("soft", "hard"):
        with pytest.raises(UserError, match="overwrite the input"):
            check_output(tmp_path / name, "skill", [tmp_path / "skill.yaml"])


def test_a_runs_folder_takes_a_report_but_its_bag_does_not(tmp_path):
    (bag := tmp_path / "run" / "bag").mkdir(parents=True)
    (bag / "bag_0.mcap").touch()
    check_output(bag.parent / "report.html", "report", [bag.parent])
    with pytest.raises(UserError, match="inside a bag"):
        check_output(bag / "metadata.yaml", "skill", [bag])
