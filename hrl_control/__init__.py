"""Hierarchical reinforcement learning of multi-step robot movements."""

# ruff: noqa: F403, F405

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hrl_control.primitives.api import *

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


def __getattr__(name: str) -> Any:
    """Import the primitives on first use, so that `hrl --help` does not wait for Numba."""
    if name not in __all__:
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    return getattr(import_module("hrl_control.primitives.api"), name)
