"""The stand-up as the peers get it."""

import math

import gymnasium

from hrl_control.runs.assembly import build_task
from hrl_control.runs.evaluation import PERTURBED
from hrl_control.tasks.files import read_task


class Course(gymnasium.Wrapper):
    """Calm until the tenth stand-up, and disturbed from then on.

    Beside the height, it can reward the balance that guides the exploration of hrl_control.
    The way back to the start is free, though hrl_control's robot time counts it.
    """

    def __init__(self, race, seed, ticks, balance=0.0):
        self._calm, self._rough, self._testing = (
            gymnasium.make(
                "hrl_control.envs:hrl_control/StandUp-v0", ticks=ticks, changes=changes
            ).unwrapped
            for changes in ({}, PERTURBED, PERTURBED)
        )
        super().__init__(self._calm)
        self._rough.reset(seed=seed)
        self._testing.reset(seed=seed + 1)
        self._race, self._weight, self._seconds = race, balance * ticks / 100, 0.0
        self._prior = build_task(read_task("standup")).exploration_prior

    def reset(self, **options):
        self.env = self._rough if self._race.successes >= 10 else self._calm
        return self.env.reset(**options)

    def step(self, action):
        seen, reward, over, cut, info = self.env.step(action)
        if over or cut:
            self._seconds += info["robot_seconds"]
            self._race.episode(info["is_success"], self._seconds)
        balance = self._prior([math.atan2(*seen[:2]), *seen[2:]])
        return seen, reward + self._weight * balance, over, cut, info

    def tests(self, policy):
        while True:
            yield play(self._testing, policy)[1]

    def close(self):
        for env in (self._calm, self._rough, self._testing):
            env.close()


def play(env, policy):
    """Return an episode's rewards and success. `policy` takes the observation and the step."""
    seen, rewards, over, cut = env.reset()[0], [], False, False
    while not (over or cut):
        seen, reward, over, cut, info = env.step(policy(seen, len(rewards)))
        rewards.append(reward)
    return rewards, info["is_success"]
