import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import learn, task_of

from hrl_control.controllers.actor_critic import ActorCritic
from hrl_control.controllers.network import GaussianNetwork
from hrl_control.controllers.settings import ControllerSettings
from hrl_control.core.contract import Observation, Phase, Situation, SubGoal
from hrl_control.skills.actor_critic import ActorCriticSkill


def network(period=0.0):
    return GaussianNetwork(np.ones(1), np.array([period]), np.zeros((1, 1)), np.zeros((1, 2)))


@given(st.lists(st.floats(-1000, 1000), min_size=1, max_size=20))
def test_the_basis_sums_to_one_and_a_new_unit_keeps_the_output(points):
    net = network()
    for number, point in enumerate(np.array(points)[:, None]):
        net.weights[-1] = number
        before = net.basis(point) @ net.weights
        basis = net.basis(point, grow_below=0.4)
        assert basis.sum() == pytest.approx(1)
        assert basis @ net.weights == pytest.approx(before, abs=1e-3)
        assert np.abs(net.centres - point).min() <= math.sqrt(-2 * math.log(0.4))


def test_a_full_turn_needs_no_new_unit():
    assert len(network(math.tau).basis(np.array([math.tau]), grow_below=0.4)) == 1


def test_the_critic_converges_to_the_discounted_integral_of_the_reward():
    net, settings = network(), ControllerSettings(horizon=0.5, critic_learning_rate=20)
    attempt = ActorCritic(net, np.random.default_rng(0))
    attempt.observe(np.zeros(1), settings)
    for _ in range(1000):
        attempt.act(0.01, settings.noise, settings)
        attempt.learn(-0.01, 0.01, False, settings)
    assert net.weights[0, 0] == pytest.approx(-0.5, rel=0.02)


def value_after_one_tick(controller, *, reached=False, failed=False, rate=0.0):
    situation = Situation(np.array([0, rate]), 0, False, failed)
    controller.aim(SubGoal(1, 1, Phase.PURSUE, 0, (0.0,)), situation)
    controller.act((0.0,), Observation(0, (0.0,), (rate,)))
    controller.learn(situation, 0.0, reached, 0.01)
    return controller.to_arrays()["weights"][0, 0]


def test_a_fall_is_punished_and_arriving_as_usual_is_rewarded():
    def fresh():
        task = task_of("pendulum")
        controller = ActorCriticSkill(task, task.gate(), ControllerSettings())
        controller.begin_trial(np.random.default_rng(0))
        return controller

    assert value_after_one_tick(fresh(), failed=True) < 0
    usual, unusual = fresh(), fresh()
    assert value_after_one_tick(usual, reached=True) == 0
    value_after_one_tick(unusual, reached=True)
    as_usual = value_after_one_tick(usual, reached=True)
    assert 0 < value_after_one_tick(unusual, reached=True, rate=2.0) < as_usual / 10


@pytest.mark.parametrize("seed", [0, 1])
def test_it_learns_the_pendulum_swing_up(seed):
    history = learn(task_of("pendulum", {"seed": seed, "trials.limit": 120}))
    assert history.passed
    assert not history.trials[0].success


@pytest.mark.parametrize("stiffness", [1, 5, 50, 1000])
@pytest.mark.parametrize("damping", [0, 0.5, 10])
def test_no_servo_swings_the_pendulum_up(stiffness, damping):
    servo = {"authority": 0, "stiffness": stiffness, "damping": damping}
    task = task_of("pendulum", {f"controller.{name}": value for name, value in servo.items()})
    assert learn(task, 1).successes == 0


def test_a_sub_goal_learns_from_the_progress_of_the_next():
    """The second sub-goal's progress is high only if the first one pushed forwards."""
    task = task_of("pendulum", {"robot.command_interface": "position"})
    settings = ControllerSettings(progress_reward=1, distance_reward=0, trace_time=0.5, authority=1)
    task.circular = [False]
    controller, seen = ActorCriticSkill(task, task.gate(), settings), Observation(0, [0.0], [0.0])
    for trial in range(150):
        controller.begin_trial(np.random.default_rng(trial))
        pushes = [0.0]
        for index in range(2):
            situation = Situation(np.zeros(2), index * (np.mean(pushes) > 0.1), False, False)
            controller.aim(SubGoal(1, 1, Phase.PURSUE, index, (0.0,)), situation)
            for _ in range(20):
                pushes += controller.act([0.0], seen)
                controller.learn(situation, 0, False, 0.01)
            controller.rest()
    assert controller.to_arrays()["weights"][0, 1] > 0.5
