"""A user's own options, machines and task graphs."""

import pytest
from support import hrl, task_of, walk

from hrl_control.core.errors import UserError

MISTAKES = [
    ("options", "options.go.children=[north, root]", "cycle: "),
    ("options", "options.root.children=[go(parcle)]", "did you mean 'parcel'?"),
    (
        "options",
        "options.go.children=[nort]",
        "options.go: unknown name 'nort': did you mean 'north'",
    ),
    ("options", "options.go.until={staton: A}", "did you mean 'station'?"),
    ("options", "options.go.until={station: Z}", "unknown value of station, 'Z'"),
    ("options", "options.go.until=arrived", "a condition looks like"),
    ("options", "options.go.policy={up: {}}", "unknown child in the policy"),
    ("options", "options.go.parameter={place: [1]}", "has the name of a fact"),
    ("options", "options.load={}", "'load' is the name of a sub-goal"),
    ("options", "options={}", "needs one named 'root'"),
    ("maxq", "subtasks.go.children=[get]", "get → go"),
    ("maxq", "subtasks.root.children=[get(A)]", "'get' has no parameter"),
    ("maxq", "subtasks.get.sees_after={og: []}", "unknown child in sees_after"),
    ("maxq", "leaves.lod=[]", "did you mean 'load'?"),
    ("ham", "machines.go.states.there={call: root}", "cycle: "),
    ("ham", "machines.go.states.step.next=stpe", "did you mean 'step'?"),
    ("ham", "machines.root.states.take.call=go", "exactly one of"),
    ("ham", "machines.root.states.fetch.call=go", "needs an argument"),
    ("feudal", "levels=[rooms, place]", "did you mean 'room'?"),
    ("feudal", "levels=[place]", "two or more"),
    ("maxq", "source=math:pi", "must name a Hierarchy"),
]


@pytest.mark.parametrize(("kind", "change", "reason"), MISTAKES)
def test_a_mistake_is_refused_by_name_and_leaves_no_folder(run, capsys, kind, change, reason):
    changes = "--set", f"planner.type={kind}", "--set", f"hierarchy.{change}"
    assert hrl("train", "courier", "--out", run, *changes) == 2
    assert reason in capsys.readouterr().err
    assert not run.exists()


def test_too_deep_a_graph_is_refused():
    chain = {f"n{i}": {"children": [f"n{i + 1}"]} for i in range(400)}
    options = chain | {"root": {"children": ["n0"]}, "n400": {}}
    with pytest.raises(UserError, match="levels deep"):
        task_of("courier", {"planner.type": "options", "hierarchy.options": options})


@pytest.mark.parametrize(
    ("kind", "changes", "reason"),
    [
        ("maxq", {"subtasks.root.children": ["put"]}, "no child that may start at place="),
        ("ham", {"machines.root.states": {"take": {"action": "unload"}}}, "circle through root"),
    ],
)
def test_a_hierarchy_with_no_way_on_ends_the_run_and_says_where(kind, changes, reason):
    changes = {f"hierarchy.{key}": value for key, value in changes.items()}
    with pytest.raises(UserError, match=reason):
        walk([task_of("courier", {"planner.type": kind, **changes})], 1)


def test_a_run_keeps_its_hierarchy(run, capsys):
    assert hrl("train", "courier", "--out", run, "--trials", 1, "--set", "planner.type=maxq") == 0
    change = "hierarchy.subtasks.go.sees=[room]"
    assert hrl("train", "courier", "--out", run, "--resume", "--set", change) == 2
    assert "hierarchy.subtasks" in capsys.readouterr().err
