"""The parameters of improving primitives."""

from typing import Literal

from hrl_control.core.settings import Settings, setting


class SearchSettings(Settings):
    method: Literal["pi2", "pibb", "power", "hireps"] = setting("power", "The learner.")
    credit: Literal["sequence", "greedy"] = setting(
        "sequence", "Score a move by its own and all later costs, or by its own.", live=True
    )
    shape_noise: float = setting(
        0.02, "The exploration of a shape at first. 0: keep shapes.", "rad or m", ge=0, le=100
    )
    goal_noise: float = setting(
        0.006, "The exploration of a goal at first. 0: keep goals.", "rad or m", ge=0, le=100
    )
    shape_weights: int = setting(3, "The weights of an axis's change of shape.", ge=2, le=30)
    exploration: float = setting(1.0, "A factor on all exploration.", ge=0, le=100, live=True)
    rollouts: int = setting(
        5, "Roll-outs to an update. PoWER keeps this many of the best.", ge=2, le=1000, live=True
    )
    eliteness: float = setting(
        10.0, "h: the worst roll-out weighs exp(-h) of the best.", gt=0, le=100, live=True
    )
    decay: float = setting(
        0.9, "PI² and PoWER: the noise left after each `rollouts`.", gt=0, le=1, live=True
    )
    adaptation: float = setting(
        0.2, "PI-BB: the share of the covariance that an update renews.", ge=0, le=1, live=True
    )
    options: int = setting(4, "HiREPS: how many solutions it may keep.", ge=1, le=100)
    information_loss: float = setting(
        0.5, "HiREPS: ε, the bound on an update's relative entropy.", gt=0, le=10, live=True
    )
    overlap: float = setting(
        0.8,
        "HiREPS: κ, the share of the options' overlap left by an update.",
        gt=0,
        le=1e6,
        live=True,
    )
