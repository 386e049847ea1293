"""The primitives' public names."""

from hrl_control.primitives.chaining import chain
from hrl_control.primitives.dmp import DMP
from hrl_control.primitives.improver import Improver
from hrl_control.primitives.obstacles import Avoidance, Obstacle
from hrl_control.primitives.pose import PoseDMP
from hrl_control.primitives.rhythmic import RhythmicDMP
from hrl_control.primitives.search.settings import SearchSettings
from hrl_control.primitives.skill_file import load, save

__all__ = [
    "DMP",
    "Avoidance",
    "Improver",
    "Obstacle",
    "PoseDMP",
    "RhythmicDMP",
    "SearchSettings",
    "chain",
    "load",
    "save",
]
