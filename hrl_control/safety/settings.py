"""The section `safety` of a task file. The monitor's thresholds come from the robot instead."""

from hrl_control.core.settings import Settings, setting
from hrl_control.scenes.settings import BoxSettings


class SafetySettings(Settings):
    timeout: float = setting(
        0.07, "The watchdog stops the robot after this silence of the skill.", "s", ge=0.02, le=1
    )
    stale_after: float = setting(
        0.1, "The robot is stopped when its sensors are this late.", "s", ge=0.01, le=5
    )
    reported_efforts: bool = setting(
        True, "Whether the joint states' efforts are in N m or N. false: they are not watched."
    )
    max_force: float | None = setting(
        None,
        "The force on topics.wrench that stops the robot. null: half of what its strongest joint "
        "exerts at full reach.",
        "N",
        gt=0,
    )
    re_exploration: bool = setting(
        False, "Let controller.review_noise and planner.review_temperature act on hardware."
    )
    workspace: BoxSettings | None = None
