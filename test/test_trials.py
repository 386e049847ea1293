"""The trial loop: what is credited to which sub-goal."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st
from support import learn, task_of, world_of

from hrl_control.core.contract import Ending, Outcome, Phase
from hrl_control.runs.history import History
from hrl_control.runs.supervisor import Supervisor
from hrl_control.skills.runner import SkillRunner


def outcome_for(supervisor, ending=Ending.DONE, progress=0.0):
    return Outcome(supervisor.subgoal.id, ending, True, 0, 10**8, progress, (0.0,) * 6)


def steps_of(supervisor):
    return supervisor.planner.to_arrays()["steps"]


@settings(max_examples=10)
@given(st.randoms(use_true_random=False))
def test_late_lost_and_repeated_messages_change_nothing(random):
    task = task_of()
    supervisor, runner = Supervisor(task, History(), trials=2), SkillRunner(task)
    subgoals, outcomes = [], []
    with world_of(task) as world:
        while subgoal := supervisor.subgoal:
            if subgoal not in subgoals and subgoal.phase is Phase.START:
                world.reset()
            subgoals.append(subgoal)
            runner.accept(subgoal)
            runner.accept(random.choice(subgoals))
            while runner.active:
                if not isinstance(answer := runner.tick(world.observation), Outcome):
                    world.command("position", answer)
                    world.step()
            outcomes.append(runner.outcome)
            supervisor.hear(random.choice(outcomes))
            if subgoals.count(subgoal) > 1:
                supervisor.hear(runner.outcome)
    assert supervisor.history.trials == learn(task, 2).trials


def test_an_outcome_of_another_sub_goal_is_ignored():
    supervisor = Supervisor(task_of(), History())
    supervisor.hear(outcome_for(supervisor))
    subgoal = supervisor.subgoal
    for id_ in (subgoal.id - 1, subgoal.id + 1):
        assert not supervisor.hear(replace(outcome_for(supervisor, Ending.SUCCESS), id=id_))
    assert supervisor.subgoal == subgoal
    assert len(steps_of(supervisor)) == 0


def test_a_time_limit_is_not_terminal_and_a_fall_is():
    supervisor = Supervisor(task_of(changes={"trials.max_subgoals": 1}), History())
    for ending in (Ending.DONE,) * 4 + (Ending.FAILURE, Ending.DONE):
        supervisor.hear(outcome_for(supervisor, ending))
    assert [trial.ending for trial in supervisor.history.trials] == ["time_limit", "failure"]
    assert steps_of(supervisor)["terminal"].tolist() == [False, True]


def test_the_papers_sub_goal_reward_grows_with_height():
    supervisor = Supervisor(task_of(changes={"planner.subgoal_reward": 0.5}), History())
    for progress in (0, 0, 1):
        supervisor.hear(outcome_for(supervisor, progress=progress))
    assert steps_of(supervisor)["reward"].tolist() == [0.25, 0.5]


def test_an_interrupted_trial_is_forgotten_and_repeated():
    supervisor = Supervisor(task_of(), History())
    for ending in (Ending.DONE, Ending.DONE, Ending.ABORTED):
        supervisor.hear(outcome_for(supervisor, ending))
    assert (supervisor.subgoal.trial, supervisor.subgoal.phase) == (1, Phase.START)
    assert len(steps_of(supervisor)) == 0


def test_a_skill_that_missed_the_start_of_a_trial_aborts_it():
    task = task_of()
    supervisor, runner = Supervisor(task, History()), SkillRunner(task)
    supervisor.hear(outcome_for(supervisor))
    runner.accept(supervisor.subgoal)
    assert runner.outcome.ending is Ending.ABORTED


def test_the_user_is_told_early_that_no_sub_goal_is_reached(caplog):
    learn(
        task_of(
            changes={"subgoals.grid": {"hip": [2.6], "knee": [0.0]}, "subgoals.duration": 0.01}
        ),
        5,
    )
    assert "No sub-goal was reached in 5 trials" in caplog.text
