"""The tasks as Gymnasium environments, for learners that have no sub-goals.

gymnasium.make("hrl_control.envs:hrl_control/StandUp-v0")
"""

import gymnasium

gymnasium.register("hrl_control/Courier-v0", f"{__name__}.courier:CourierEnv")
gymnasium.register("hrl_control/Task-v0", f"{__name__}.joints:TaskEnv")
gymnasium.register(
    "hrl_control/StandUp-v0", f"{__name__}.joints:TaskEnv", kwargs={"task": "standup"}
)
gymnasium.register(
    "hrl_control/Pendulum-v0", f"{__name__}.joints:TaskEnv", kwargs={"task": "pendulum"}
)
gymnasium.register(
    "hrl_control/PickPlace-v0",
    f"{__name__}.joints:PickPlaceEnv",
    kwargs={"task": "pick_place", "changes": {"subgoals.duration": 1.0}},
)
