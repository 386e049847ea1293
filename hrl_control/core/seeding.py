"""Random numbers that depend on the seed and the trial alone, so that a resumed run repeats."""

from enum import IntEnum

import numpy as np


class Stream(IntEnum):
    WORLD = 0
    PLANNER = 1
    SKILL = 2
    ORDERS = 3


def generator(seed: int, stream: Stream, trial: int) -> np.random.Generator:
    return np.random.default_rng([seed, stream, trial])
