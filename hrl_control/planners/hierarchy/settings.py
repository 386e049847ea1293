"""The keys of options, maxq and feudal."""

from typing import ClassVar

from hrl_control.core.settings import Settings, setting


class HierarchySettings(Settings):
    owner: ClassVar[str] = "of options, maxq and feudal"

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
