"""The keys of fun and lstm."""

from typing import ClassVar

from hrl_control.core.settings import Settings, setting


class NeuralSettings(Settings):
    owner: ClassVar[str] = "of fun and lstm"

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
