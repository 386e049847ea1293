"""The peers, each with all the options that were tried for it. The first did best."""

from functools import partial

from bench.peers.learners import deep, evolution, own

FLAT = {
    "subgoals.grid": {"hip": [0.0], "knee": [0.0]},
    "subgoals.duration": 2.4,
    "trials.max_subgoals": 1,
    "controller.authority": 2.6,
    "controller.early_rate": 1.0,
    "controller.noise_time": 0.2,
}
PAPER = {
    "planner.replay_sweeps": 0,
    "planner.generalisation": 0,
    "planner.optimism": 0,
    "planner.review_temperature": 0,
    "planner.subgoal_reward": 0.5,
    "planner.gamma": 0.5,
    "task.cell_lean": 0.524,
    "task.cell_rate": 1000,
    "controller": {},
}
SAC = {"learning_rate": 0.002, "learning_starts": 300, "batch_size": 128, "gamma": 0.95}
PPO = {"learning_rate": 0.001, "n_steps": 256, "gamma": 0.95}

CONTENDERS = ("hrl_control", "CMA-ES", "flat actor-critic")
"""The others never stood up in tuning, and get one seed unless they do."""
ENTRANTS = {
    "hrl_control": (own, [{}]),
    "SAC": (
        partial(deep, "SAC"),
        [
            SAC | {"ticks": 30, "balance": 1, "gamma": 0.85, "gradient_steps": 2},
            SAC | {"ticks": 15, "balance": 1},
            SAC | {"ticks": 30, "balance": 10, "gamma": 0.85},
            SAC | {"ticks": 30, "balance": 0, "gamma": 0.7},
        ],
    ),
    "PPO": (
        partial(deep, "PPO"),
        [
            PPO | {"ticks": 30, "balance": 1, "gamma": 0.85, "n_steps": 128},
            PPO | {"ticks": 30, "balance": 10, "gamma": 0.85, "n_steps": 128, "ent_coef": 0.01},
            PPO | {"ticks": 10, "balance": 0},
        ],
    ),
    "CMA-ES": (
        evolution,
        [
            {"postures": 3, "sigma": 1.0, "balance": 10, "peak": True, "popsize": 40},
            {"postures": 3, "sigma": 1.0, "balance": 10, "peak": True, "popsize": 20},
            {"postures": 3, "sigma": 1.0, "balance": 1},
            {"postures": 4, "sigma": 1.0, "balance": 1},
            {"postures": 4, "sigma": 0.6, "balance": 0},
            {"postures": 3, "sigma": 0.7, "balance": 1, "timed": True},
        ],
    ),
    "flat actor-critic": (
        own,
        [
            FLAT | {"controller.noise": 1.5, "controller.actor_learning_rate": 20},
            FLAT | {"controller.noise": 2.5, "controller.actor_learning_rate": 60},
        ],
    ),
    "the paper's configuration": (
        own,
        [
            PAPER | {"planner.temperature": 0.2},
            PAPER | {"planner.temperature": 0.2, "subgoals.end_on_arrival": True},
        ],
    ),
}
