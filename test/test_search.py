"""The learners, behind the one roll-out loop."""

import numpy as np
import pytest

from hrl_control import DMP, Improver, SearchSettings
from hrl_control.core.errors import UserError
from hrl_control.primitives.search.hireps import HiREPS
from hrl_control.primitives.search.pi2 import PI2
from hrl_control.primitives.search.search import Layout

METHODS = ["pi2", "pibb", "power", "hireps"]
T = np.linspace(0, 1, 50)
LINE = DMP.fit(T, T**2 * (3 - 2 * T), 10)


def improver(**settings):
    settings = {"shape_noise": 0.1, "goal_noise": 0.05, "decay": 0.97} | settings
    return Improver({"first": LINE, "second": LINE}, SearchSettings(**settings))


def costs(first, second):
    """The first has a via-point and likes its own goal; the second needs that goal elsewhere."""
    path = first.rollout(0.02).position[:, 0]
    steps = np.zeros(len(path))
    steps[15], steps[-1] = (path[15] - 0.4) ** 2, 0.1 * (path[-1] - 1) ** 2
    return steps, (path[-1] - 1.2) ** 2 + (second.goal[0] - 1) ** 2


def total(learner):
    return sum(map(np.sum, costs(learner.best("first"), learner.best("second"))))


def run(learner, trials):
    for trial in trials:
        learner.begin_trial(np.random.default_rng(trial))
        both = costs(learner.propose("first"), learner.propose("second"))
        for name, cost in zip(("first", "second"), both, strict=True):
            learner.report(name, cost)
        learner.end_trial()
    return learner


@pytest.mark.parametrize("method", METHODS)
def test_it_lowers_the_cost(method):
    assert total(run(improver(method=method), range(200))) < total(improver()) / 4


@pytest.mark.parametrize("method", METHODS)
def test_it_resumes_exactly_in_the_middle_of_an_update(method):
    resumed = improver(method=method)
    resumed.restore(run(improver(method=method), range(13)).to_arrays())
    assert total(run(resumed, range(13, 30))) == total(run(improver(method=method), range(30)))


def test_only_credit_over_the_sequence_moves_a_goal_for_the_next_move():
    def goal(credit):
        return run(improver(method="pi2", credit=credit), range(200)).best("first").goal[0]

    assert goal("sequence") > 1.13 > goal("greedy")


def test_without_noise_a_goal_or_a_shape_stays_as_taught():
    assert run(improver(goal_noise=0), range(20)).best("first").goal == LINE.goal
    frozen = run(improver(goal_noise=0, shape_noise=0), range(20)).best("first")
    assert (frozen.weights == LINE.weights).all()


def test_pi2_credits_each_weight_by_the_cost_from_its_own_time_on():
    settings = SearchSettings(rollouts=2, eliteness=100)
    search = PI2(Layout(np.eye(2), 1, 1), settings)
    search.tell(np.array([1.0, 2.0, 3.0]), np.array([5.0, 4.0]), settings)
    search.tell(np.array([-1.0, -2.0, -3.0]), np.array([9.0, 1.0]), settings)
    assert search.mean == pytest.approx([1, -2, 3])


@pytest.mark.parametrize("seed", range(3))
def test_hireps_keeps_both_of_two_peaks(seed):
    peaks, random = np.array([[1.0, 0.5], [-1.0, -0.5]]), np.random.default_rng(seed)
    settings = SearchSettings(rollouts=40)
    search = HiREPS(Layout(np.zeros((1, 0)), 2, 2), settings)
    for _ in range(1200):
        sample = search.propose(random, settings)
        search.tell(sample, -np.exp(-2 * ((sample - peaks) ** 2).sum(axis=1)).sum()[None], settings)
    held = search.centres[search.priors > 0.05]
    assert all(np.linalg.norm(held - peak, axis=1).min() < 0.1 for peak in peaks)


@pytest.mark.parametrize("cost", [np.nan, [], [[1, 2]]])
def test_a_bad_cost_is_refused(cost):
    learner = run(improver(), range(1))
    with pytest.raises(UserError, match="cost of 'first'"):
        learner.report("first", cost)
