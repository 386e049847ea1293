import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hrl_control.planners.planner import Step
from hrl_control.planners.q_lambda.planner import QLambda
from hrl_control.planners.settings import PlannerSettings

TABULAR = {"generalisation": 0, "replay_sweeps": 0, "optimism": 0}


class Corridor:
    """Sub-goal 0 goes back to the start, 1 takes a step in 1 s, and 2 two steps in 3 s."""

    subgoal_names, variables = ("back", "step", "leap"), ("cell",)

    def coarse(self, state):
        return state

    def available(self, state):
        return np.ones(3, bool)

    def exploration_prior(self, state):
        return 1.0

    def take(self, cell, subgoal):
        after = cell + subgoal if subgoal else 0
        return step(cell, subgoal, float(after >= 4), 3 if subgoal == 2 else 1, after, after >= 4)


def step(cell, subgoal, reward, seconds, after, terminal=False):
    return Step(
        np.array([cell], float), subgoal, reward, seconds, np.array([after], float), terminal
    )


def planner_with(**settings):
    planner = QLambda(Corridor(), PlannerSettings(**{"early_memory": 0, **settings}))
    planner.begin_trial(np.random.default_rng(0))
    return planner


def values(planner, cell):
    return planner.values_at(np.array([cell], float))


def test_a_reward_flows_back_along_the_trace_discounted_by_duration():
    planner = planner_with(**TABULAR, learning_rate=0.5, gamma=0.8, trace_decay=0.5)
    planner.learn(step(0, 1, 0, 2, 1))
    planner.learn(step(1, 2, 1, 1, 2, terminal=True))
    assert values(planner, 1) == pytest.approx([0, 0, 0.5])
    assert values(planner, 0) == pytest.approx([0, 0.5 * 0.8**2 * 0.5, 0])


@pytest.mark.parametrize("settings", [TABULAR, {"generalisation": 0}], ids=["traces", "replay"])
def test_it_finds_the_semi_markov_optimum(settings):
    planner = planner_with(**settings | {"gamma": 0.8, "temperature": 1, "trace_decay": 0})
    random = np.random.default_rng(1)
    for _ in range(400):
        planner.begin_trial(random)
        cell = 0
        while cell < 4:
            taken = planner.problem.take(cell, planner.choose(np.array([cell], float)))
            planner.learn(taken)
            cell = taken.next_state[0]
    # From cell 2, the long step ends the trial, so its duration no longer matters.
    assert values(planner, 2) == pytest.approx([0.8**3, 0.8, 1], abs=0.01)
    assert values(planner, 0) == pytest.approx([0.8**3, 0.8**2, 0.8**3], abs=0.01)


def test_choices_follow_the_boltzmann_distribution():
    planner = planner_with(**TABULAR, learning_rate=1, trace_decay=0, temperature=0.5)
    planner.learn(step(0, 0, 1, 1, 1, terminal=True))
    planner.learn(step(0, 1, 0.5, 1, 1, terminal=True))
    shares = np.bincount([planner.choose(np.zeros(1)) for _ in range(5000)]) / 5000
    weights = np.exp(np.array([1, 0.5, 0]) / 0.5)
    assert shares == pytest.approx(weights / weights.sum(), abs=0.02)


def test_without_exploration_it_prefers_a_small_known_reward_to_an_untried_sub_goal():
    planner = planner_with(temperature=0)
    planner.learn(step(0, 2, 0.1, 1, 1, terminal=True))
    planner.begin_trial(np.random.default_rng(0))
    assert planner.choose(np.zeros(1)) != 2
    planner.begin_trial(np.random.default_rng(0), explore=False)
    assert planner.choose(np.zeros(1)) == 2


def test_experience_reaches_near_cells_and_not_far_ones():
    planner = planner_with(optimism=0)
    planner.learn(step(0, 1, 1, 1, 50, terminal=True))
    assert values(planner, 1)[1] > 0.9
    assert values(planner, 20)[1] == 0


steps = st.builds(
    step, st.floats(0, 6), st.integers(0, 2), st.floats(0, 1), st.floats(0.1, 3), st.floats(0, 6)
)


@given(st.lists(steps, min_size=1, max_size=20), st.integers(1, 30))
def test_a_restored_planner_knows_the_same_within_its_memory(history, memory):
    planner, copy = planner_with(memory=memory), planner_with(memory=memory)
    for each in history:
        planner.learn(each)
    copy.restore({name: array.copy() for name, array in planner.to_arrays().items()})
    for each in (planner, copy):
        each.begin_trial(np.random.default_rng(3))
    assert len(planner.to_arrays()["steps"]) == min(memory, len(history))
    assert all((values(planner, cell) == values(copy, cell)).all() for cell in range(8))


def test_cells_are_forgotten_with_their_steps():
    planner = planner_with(memory=5, optimism=0)
    for cell in range(0, 2000, 20):
        planner.learn(step(cell, 1, 0, 1, cell + 10))
        planner.learn(step(cell + 10, 2, 1, 1, -50, terminal=True))
        planner.begin_trial(np.random.default_rng(0))
    assert len(planner.values) <= 8
    assert values(planner, 1980) == pytest.approx([0, planner.settings.gamma, 0], abs=0.01)


def test_it_forgets_nothing_until_its_tenth_success():
    planner, kept = planner_with(memory=3, early_memory=100), []
    for trial in range(12):
        planner.learn(step(0, 1, 1, 1, 9, terminal=True)._replace(success=True))
        planner.begin_trial(np.random.default_rng(trial))
        kept.append(len(planner.to_arrays()["steps"]))
    assert kept == [*range(1, 11), 3, 3]


def test_it_explores_again_after_ten_successes_and_then_settles():
    planner = planner_with(temperature=0, optimism=0, review_temperature=5, review_trials=3)
    tried = []
    for trial in range(40):
        planner.learn(step(0, 1, 1, 1, 9, terminal=True)._replace(success=True))
        planner.begin_trial(np.random.default_rng(trial))
        tried.append(len({planner.choose(np.zeros(1)) for _ in range(30)}))
    assert tried[:10] == [1] * 9 + [3]
    assert tried[-5:] == [1] * 5


def test_caution_prefers_the_well_tried_to_the_once_lucky():
    for caution, choice in [(0.001, 2), (0.5, 1)]:
        planner = planner_with(caution=caution)
        for subgoal, reward in [(1, 0.9)] * 20 + [(2, 1)]:
            planner.learn(step(0, subgoal, reward, 1, 50, terminal=True))
        planner.begin_trial(np.random.default_rng(0), explore=False)
        assert planner.choose(np.zeros(1)) == choice
