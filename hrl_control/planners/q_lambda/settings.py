"""The keys of q_lambda."""

from typing import ClassVar

from hrl_control.core.settings import Settings, setting


class QLambdaSettings(Settings):
    owner: ClassVar[str] = "of q_lambda"

    trace_decay: float = setting(0.5, "λ of Q(λ).", ge=0, le=1, live=True)
    temperature: float = setting(
        0.03,
        "Of the Boltzmann choice, as a share of the cell's largest |Q|.",
        ge=0,
        le=1000,
        live=True,
    )
    review_temperature: float = setting(
        0.0,
        "Added to it at the tenth success, to look for a better way than the first one found.",
        ge=0,
        le=1000,
        live=True,
    )
    review_trials: int = setting(70, "The trials in which that falls by e.", ge=1, live=True)
    optimism_weight: float = setting(
        0.001, "How many tries `optimism` counts for in replay.", gt=0, le=100, live=True
    )
    caution: float = setting(
        0.001,
        "A pessimistic count: without exploration, each sub-goal has this many tries of no reward.",
        gt=0,
        le=100,
        live=True,
    )
    generalisation: float = setting(
        1.8, "The Gaussian width over which cells share experience.", "cells", ge=0, le=5
    )
    sharpness: float = setting(
        15.0, "How much nearer experience outweighs farther.", ge=0, le=10000, live=True
    )
    early_memory: int = setting(
        5000, "The least `memory` until the tenth success.", ge=0, le=100000, live=True
    )
