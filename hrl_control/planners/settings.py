"""The planner's parameters."""

from typing import Literal

from hrl_control.settings import Settings, setting


class PlannerSettings(Settings):
    type: Literal["q_lambda"] = setting("q_lambda", "The planning algorithm.")
    learn: bool = setting(True, "Explore and learn. Off: take the best known sub-goal.", live=True)
    learning_rate: float = setting(0.2, "α of Q(λ).", ge=0, le=1, live=True)
    gamma: float = setting(0.4, "The discount over one second.", gt=0, lt=1, live=True)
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
    success_reward: float = setting(1.0, "The reward for success.", gt=0, le=1000, live=True)
    failure_reward: float = setting(0.0, "The reward for a failure.", ge=-1000, le=0, live=True)
    progress_reward: float = setting(
        0.0, "The reward for each unit of progress that a sub-goal gains.", ge=0, le=1000, live=True
    )
    subgoal_reward: float = setting(
        0.0,
        "Reaching a sub-goal earns from half of this to all of it, by progress. The paper has 0.5.",
        ge=0,
        le=1000,
        live=True,
    )
    cost_weight: float = setting(
        1.0, "The reward lost for each unit of a move's cost.", ge=0, le=1e6, live=True
    )
    optimism: float = setting(
        0.3,
        "The value of an untried sub-goal in the most promising state.",
        ge=0,
        le=1000,
        live=True,
    )
    optimism_weight: float = setting(
        0.001, "How many tries that optimism counts for in replay.", gt=0, le=100, live=True
    )
    caution: float = setting(
        0.001,
        "Without exploration, each sub-goal counts as having come to nothing this many times.",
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
    replay_sweeps: int = setting(
        50, "The most sweeps of replay before a trial. 0: Q(λ) alone.", ge=0, le=10000, live=True
    )
    memory: int = setting(
        5000, "How many of the latest steps replay keeps.", ge=1, le=100000, live=True
    )
