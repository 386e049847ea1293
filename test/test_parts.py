"""What holds for every built-in planner, skill, task and sub-goal space.

test_engines.py does the same for the simulators, and test_extending.py for a user's classes.
"""

import json
from importlib.util import find_spec

import numpy as np
import pytest
from support import hrl, task_of, trials_of, world_of

from hrl_control.core.checkpoints import Checkpoints
from hrl_control.planners.catalogue import PLANNERS
from hrl_control.robots.trajectory import Setpoints
from hrl_control.runs.direct import run_directly
from hrl_control.runs.history import History, without_history
from hrl_control.runs.supervisor import Supervisor
from hrl_control.skills.catalogue import SKILLS
from hrl_control.skills.runner import SkillRunner
from hrl_control.subgoals.catalogue import SPACES
from hrl_control.tasks.catalogue import TASKS

SHORT = {"trials.max_subgoals": 20}
REACH = {"task": {"type": "reach", "goal": {"hand.z": [0.6, None]}}, "trials.max_subgoals": 2}
STILL = dict.fromkeys(task_of("pick_place").robot.names, [0.05])  # noqa: RUF024
CASES = {
    "standup": ("standup", {}),
    "postures by the executor": ("standup", {"subgoals.skill": "dmp_executor"}),
    "pendulum": ("pendulum", {"subgoals.duration": 2}),
    "pick_place": ("pick_place", {}),
    "sequence": ("pick_place", {"task": {"type": "sequence"}, "trials.max_subgoals": 1}),
    "two skills": ("pick_place", REACH | {"subgoals.grid": STILL}),
    **{name: ("courier", SHORT | {"planner.type": name}) for name in PLANNERS.built_in},
}


@pytest.fixture(params=CASES)
def case(request):
    if request.param in ("fun", "lstm") and not find_spec("torch"):
        pytest.skip("'make fun' installs PyTorch")
    return CASES[request.param]


def test_the_cases_cover_every_part():
    runners = [
        SkillRunner(task_of(*case)) for name, case in CASES.items() if name not in ("fun", "lstm")
    ]
    assert {each.task.settings.type for each in runners} == set(TASKS.built_in)
    assert {each.task.space for each in runners} == set(SPACES.built_in)
    used = {type(skill) for each in runners for skill in each.skills.values()}
    assert used == {SKILLS[name] for name in SKILLS.built_in}


def test_a_resumed_run_equals_an_unbroken_one_to_the_last_bit(case, tmp_path):
    name, changes = case
    options = [
        word for key, value in changes.items() for word in ("--set", f"{key}={json.dumps(value)}")
    ]
    whole, parts = tmp_path / "whole", tmp_path / "parts"
    assert hrl("train", name, "--out", whole, "--trials", 3, *options) == 0
    assert hrl("train", name, "--out", parts, "--trials", 1, *options) == 0
    assert hrl("train", parts / "config.yaml", "--out", parts, "--trials", 3, "--resume") == 0
    assert trials_of(parts) == trials_of(whole)
    for learner in ("planner", *task_of(*case).config.skills):
        one, other = (without_history(Checkpoints(run).load(learner, 3)) for run in (whole, parts))
        np.testing.assert_equal(one, other)


def test_only_available_sub_goals_are_chosen_and_no_command_leaves_its_limits(case):
    task, sent = task_of(*case), []
    supervisor, robot = Supervisor(task, History(), trials=2), task.robot
    choose = supervisor.planner.choose

    def checked(state):
        index = choose(state)
        assert supervisor.space.available(state)[index]
        return index

    supervisor.planner.choose = checked
    with world_of(task) as world:
        command, follow = world.command, world.follow
        world.command = lambda kind, values: (sent.append(values), command(kind, values))
        world.follow = lambda path: (sent.extend(Setpoints(path).sampled()[1]), follow(path))
        run_directly(supervisor, SkillRunner(task), world)
    most = getattr(robot, f"max_{robot.settings.command_interface}", None)
    low, high = (robot.lower, robot.upper) if most is None else (-most, most)
    assert len(sent) > 50
    assert ((low - 1e-9 <= sent) & (sent <= high + 1e-9)).all()
    assert all(0 <= trial.progress <= 1 for trial in supervisor.history.trials)
