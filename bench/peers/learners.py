"""Each learner as a function of a race, a seed and its options. It runs until the race is over."""

import itertools
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import cma
import numpy as np
import stable_baselines3
import torch

from bench.peers.course import Course, play
from hrl_control.runs.assembly import build_task
from hrl_control.runs.evaluation import PERTURBED, evaluate
from hrl_control.runs.options import RunOptions
from hrl_control.runs.training import train
from hrl_control.tasks.files import read_task, with_changes

torch.set_num_threads(1)  # More are slower for networks this small.


def own(race, seed, **changes):
    task = build_task(with_changes(read_task("standup"), {"seed": seed, **changes}))
    seeds = itertools.count(1000 * seed)
    with TemporaryDirectory() as run:

        def test():
            while True:
                history = evaluate(Path(run), 20, {"seed": next(seeds), **PERTURBED})
                yield from (trial.success for trial in history.trials)

        def on_trial(history):
            race.episode(history.trials[-1].success, history.summary()["robot_seconds"])

        race.test = test
        train(task, RunOptions(out=run, trials=10**6), on_trial)


def deep(name, race, seed, ticks, balance, **options):
    with Course(race, seed, ticks, balance) as course:
        model = getattr(stable_baselines3, name)(
            "MlpPolicy", course, seed=seed, policy_kwargs={"net_arch": [64, 64]}, **options
        )
        race.test = partial(
            course.tests, lambda seen, _: model.predict(seen, deterministic=True)[0]
        )
        model.learn(10**9)


def evolution(race, seed, postures, sigma, balance, timed=False, peak=False, **options):
    """Search postures, and perhaps how long each is held. It is told that the last is straight.

    With `peak`, an episode's best 0.3 s count in place of the whole, so sitting up does not pay.
    """

    def cost(x):
        rewards = play(course, partial(policy, x))[0]
        return -(np.convolve(rewards, np.ones(6)).max() if peak else sum(rewards))

    def policy(x, _, step):
        ends = np.cumsum(np.maximum(6 + 4 * x[2 * postures :], 1) if timed else [6] * postures)
        number = np.searchsorted(ends, step + 0.5)
        return np.clip(x[2 * number : 2 * number + 2], -1, 1) if number < postures else [-1, -1]

    start = np.zeros((2 + timed) * postures)
    with Course(race, seed, 5, balance) as course:
        for restart in itertools.count():
            options |= {"seed": 1 + seed + 10**6 * restart, "verbose": -9, "tolfun": 0.02}
            search = cma.CMAEvolutionStrategy(start, sigma, options)
            race.test = lambda search=search: course.tests(partial(policy, search.mean))
            while not search.stop():
                samples = search.ask()
                search.tell(samples, list(map(cost, samples)))
