"""The courier and its planners over DDS."""

from contextlib import ExitStack

import pytest
from processes import finished, process
from support import browse, hrl, trials_of, wait_until

from hrl_control import read_tables

SHORT = "--set", "trials.max_subgoals=40"


@pytest.mark.parametrize("kind", ["options", "ham", "maxq", "feudal", "hexq", "fun"])
def test_up_learns_as_train_does_and_reports_on_it(kind, run, tmp_path):
    if kind == "fun":
        pytest.importorskip("torch")
    options = "--trials", 3, "--set", f"planner.type={kind}", *SHORT
    finished("up", "courier", "--out", run, *options)
    assert hrl("train", "courier", "--out", tmp_path / "direct", *options) == 0
    assert trials_of(run) == trials_of(tmp_path / "direct")
    assert "reward" in {row["name"] for row in read_tables(run, "learning")["learning"]}
    assert hrl("report", run, "--out", tmp_path / "a.html") == 0
    if kind == "maxq":
        text = browse(tmp_path / "a.html", "return details.innerText")
        assert all(words in text for words in ("The robot", "north", "go(A): place="))


def test_it_drives_in_real_time(run):
    options = "--trials", 2, "--realtime", "--no-record", "--set", "trials.max_subgoals=4"
    finished("up", "courier", "--out", run, *options)
    assert [trial["reached"] for trial in trials_of(run)] == ["4", "4"]


def test_a_team_shares_its_trials_and_a_killed_member_rejoins(tmp_path):
    def member(name, *options):
        options = "--namespace", name, "--out", tmp_path / name, "--no-record", *options
        return stack.enter_context(process("hrl", "up", "couriers", "--trials", 6, *options))

    with ExitStack() as stack:
        changes = "--set", "task.parcels=3", "--set", "trials.max_subgoals=150"
        red, blue = member("red", *changes), member("blue", "--seed", 1, *changes)
        wait_until(
            lambda: len(trials_of(tmp_path / "red")) == len(trials_of(tmp_path / "blue")) >= 2
        )
        blue.kill()
        blue.wait()
        assert member("blue", "--resume").wait(120) == red.wait(120) == 0
    red, blue = (trials_of(tmp_path / name) for name in ("red", "blue"))
    for one, other in zip(red, blue, strict=True):
        assert one["ending"] == other["ending"]
        assert len(one["subgoals"].split()) == len(other["subgoals"].split())
    assert red[-1]["success"] == "1"
    assert sum(int(3 * float(each[-1]["progress"]) + 0.01) for each in (red, blue)) >= 3


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ((), "in its namespace: red, blue"),
        (("--namespace", "red", "--realtime"), "only in lock-step"),
    ],
)
def test_a_team_is_refused_where_it_cannot_work(run, options, reason):
    assert reason in finished("up", "couriers", "--out", run, *options, status=2)
    assert not run.exists()
