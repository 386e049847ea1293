import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from support import learn, task_of

from hrl_control.runs.evaluation import PERTURBED
from hrl_control.subgoals.catalogue import build_space


def make(name, **options):
    return gymnasium.make(f"hrl_control.envs:hrl_control/{name}-v0", **options)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("StandUp", {}),
        ("StandUp", {"changes": PERTURBED}),
        ("Pendulum", {}),
        ("PickPlace", {}),
        ("Courier", {}),
    ],
)
def test_it_passes_gymnasiums_checker(name, options):
    with make(name, **options) as env:
        check_env(env.unwrapped, skip_render_check=True)


@pytest.mark.parametrize(("sequence", "stands"), [([11, 9, 2, 7], True), ([3], False)])
def test_it_judges_a_movement_as_a_run_does(sequence, stands):
    task = task_of(changes={"controller.learn": False})
    choices = iter([*sequence, *[0] * 20])
    assert learn(task, 1, choose=lambda: next(choices)).successes == stands
    with make("StandUp", ticks=30) as env:
        env.reset(seed=0)
        for index in [*sequence, *[0] * 20]:
            *_, over, cut, info = env.step(
                2 * np.divide(build_space(task).targets[index], task.robot.upper) - 1
            )
            if over or cut:
                break
    assert (info["is_success"], over or cut) == (stands, True)


def test_a_courier_that_keeps_to_its_mask_delivers_in_the_end():
    with make("Courier", changes={"trials.max_subgoals": 1000}) as env:
        (_, info), over, rewards = env.reset(seed=0), False, []
        env.action_space.seed(0)
        while not over:
            _, reward, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
            rewards.append(reward)
    assert rewards[-1] == sum(rewards) == 1
