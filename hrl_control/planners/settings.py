"""The planner's parameters."""

from hrl_control.core.settings import Settings, setting

BUILT_IN = {
    "q_lambda": "planners.q_lambda.planner:QLambda",
    "q_learning": "planners.tabular.planner:QLearning",
    "options": "planners.hierarchy.options:Options",
    "ham": "planners.hierarchy.ham:Ham",
    "maxq": "planners.hierarchy.maxq:MaxQ",
    "feudal": "planners.hierarchy.feudal:Feudal",
    "hexq": "planners.discovery.hexq:HexQ",
    "bottleneck": "planners.discovery.bottleneck:Bottleneck",
    "fun": "planners.neural.planner:Neural",
    "lstm": "planners.neural.planner:Neural",
}


class PlannerSettings(Settings):
    type: str = setting(
        "q_lambda",
        f"One of {', '.join(BUILT_IN)}, or your own class. docs/planners.md says which keys "
        "each reads.",
    )
    learn: bool = setting(True, "Explore and learn. Off: take the best known sub-goal.", live=True)
    learning_rate: float = setting(
        0.2, "α. A table's n-th update of a value has at least 1 / √n.", ge=0, le=1, live=True
    )
    gamma: float = setting(0.4, "The discount over one second.", gt=0, le=1, live=True)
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
        "The Q-value of an untried sub-goal, where the task's exploration prior is highest.",
        ge=0,
        le=1000,
        live=True,
    )
    optimism_weight: float = setting(
        0.001, "How many tries that optimism counts for in replay.", gt=0, le=100, live=True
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
    replay_sweeps: int = setting(
        50, "The most sweeps of replay before a trial. 0: no replay.", ge=0, le=10000, live=True
    )
    memory: int = setting(
        5000, "How many of the latest steps replay keeps.", ge=1, le=100000, live=True
    )
    early_memory: int = setting(
        5000, "It keeps at least this many until the tenth success.", ge=0, le=100000, live=True
    )
    epsilon: float = setting(0.05, "The share of random choices in a table.", ge=0, le=1, live=True)
    intra_option: bool = setting(
        True, "Learn from each step about every option that would have taken it.", live=True
    )
    interrupt: bool = setting(
        False,
        "Without exploration, leave an option or a subtask as soon as another is worth more.",
        live=True,
    )
    cooperate: bool = setting(True, "A cooperative subtask sees what the others of a team do.")
    patience: int = setting(
        12,
        "The steps with nothing new that the lowest feudal manager waits. It doubles by level.",
        ge=1,
        live=True,
    )
    units: int = setting(64, "The width of each layer of a network.", ge=1, le=1024)
    horizon: int = setting(4, "The steps that a goal of FuN lasts, and its dilation.", ge=1, le=100)
    intrinsic_reward: float = setting(
        0.02, "The weight of following the goal, for FuN's worker.", ge=0, le=100, live=True
    )
    network_rate: float = setting(0.004, "Adam's first learning rate.", ge=0, le=1, live=True)
    entropy: float = setting(0.008, "The weight of a network's entropy.", ge=0, le=10, live=True)
    updates: int = setting(
        4, "A network's gradient steps for each trial.", ge=0, le=1000, live=True
    )
