"""The keys of the tabular planners."""

from typing import ClassVar

from hrl_control.core.settings import Settings, setting


class TabularSettings(Settings):
    owner: ClassVar[str] = "of the tabular planners"

    epsilon: float = setting(0.05, "The share of random choices in a table.", ge=0, le=1, live=True)
