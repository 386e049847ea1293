"""The controller's parameters."""

from hrl_control.core.settings import Settings, setting

COMMAND_UNIT = "rad, rad/s or N m"


class ControllerSettings(Settings):
    learn: bool = setting(True, "Explore and learn. Off: act on what was learned.", live=True)
    authority: float = setting(
        0.1, "The most that the actor adds to a command.", COMMAND_UNIT, ge=0, le=1000, live=True
    )
    stiffness: float = setting(
        15.0,
        "The servo's velocity or effort command for each unit of error.",
        "1/s or N m/rad",
        ge=0,
        le=10000,
        live=True,
    )
    damping: float = setting(
        1.0, "The servo's damping in effort commands.", "N m s/rad", ge=0, le=1000, live=True
    )
    critic_learning_rate: float = setting(2.0, "α_c.", "1/s", ge=0, le=20, live=True)
    actor_learning_rate: float = setting(20.0, "α_a.", "1/s²", ge=0, le=1000, live=True)
    early_rate: float = setting(
        1.0, "The share of α_a until the tenth success.", ge=0, le=1, live=True
    )
    horizon: float = setting(
        0.5, "τ, over which rewards are discounted.", "s", ge=0.01, le=100, live=True
    )
    trace_time: float = setting(0.1, "κ, over which traces decay.", "s", gt=0, le=1, live=True)
    noise: float = setting(
        0.5, "The largest standard deviation of the actor's exploration.", ge=0, le=10, live=True
    )
    review_noise: float = setting(
        0.0, "Added to it at the tenth success, to find a more robust way.", ge=0, le=10, live=True
    )
    review_trials: int = setting(250, "The trials in which that falls by e.", ge=1, live=True)
    noise_time: float = setting(0.1, "The noise's correlation time.", "s", gt=0, le=10, live=True)
    progress_reward: float = setting(
        0.0,
        "Reward rate: this times (progress - 1). Above 0, later sub-goals' rewards count too.",
        ge=0,
        le=100,
        live=True,
    )
    distance_reward: float = setting(
        1.0, "Reward rate: this times (exp(-(distance / width)²) - 1).", ge=0, le=100, live=True
    )
    distance_width: float = setting(0.524, "That width.", "rad", ge=0.001, le=100, live=True)
    arrival_reward: float = setting(
        1.0, "The reward for arriving at the usual velocity.", ge=0, le=100, live=True
    )
    arrival_width: float = setting(
        1.047,
        "How far from the usual velocity that reward fades.",
        "rad/s",
        ge=0.001,
        le=100,
        live=True,
    )
    arrival_memory: float = setting(
        0.9, "The share of the usual velocity that an arrival keeps.", ge=0, le=1, live=True
    )
    fall_reward: float = setting(-1.5, "The reward for a failure.", ge=-100, le=0, live=True)
    drive_gain: float = setting(
        6.0, "A courier's speed for each metre that is left.", "1/s", gt=0, le=100, live=True
    )
    turn_gain: float = setting(
        8.0, "Its rate of turn for each radian off course.", "1/s", gt=0, le=100, live=True
    )
    position_width: float = setting(
        0.5, "A network unit's width in a joint's angle.", "rad", ge=0.001, le=100
    )
    body_width: float = setting(
        0.5, "Its width in any other angle, such as the lean.", "rad", ge=0.001, le=100
    )
    velocity_width: float = setting(
        4.0, "A network unit's width in rate.", "rad/s", ge=0.001, le=1000
    )
    grow_below: float = setting(
        0.4, "A unit is added where no activation reaches this.", gt=0, lt=1, live=True
    )
    max_units: int = setting(500, "The most units for one sub-goal.", ge=1, le=10000, live=True)
