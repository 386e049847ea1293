"""A primitive as a small YAML file."""

from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
import yaml
from pydantic import Field

from hrl_control.core.errors import UserError, about
from hrl_control.core.resources import read_limited
from hrl_control.core.settings import Settings
from hrl_control.core.storage import write_atomically
from hrl_control.core.yaml_text import parse_yaml
from hrl_control.primitives import checks
from hrl_control.primitives.basis import MAX_WEIGHTS
from hrl_control.primitives.dmp import DMP
from hrl_control.primitives.pose import PoseDMP
from hrl_control.primitives.primitive import Primitive
from hrl_control.primitives.rhythmic import RhythmicDMP

VERSION = 1
MAX_BYTES = 3_000_000

_Row = Annotated[list[float], Field(max_length=checks.MAX_AXES)]


class _Skill(Settings):
    version: int
    kind: Literal["discrete", "pose", "rhythmic"]
    names: list[str] = Field(min_length=1, max_length=checks.MAX_AXES)
    duration: float = Field(gt=0)
    start: _Row | None = None
    goal: _Row | None = None
    orientation: _Row | None = None
    weights: list[_Row] = Field(min_length=2, max_length=MAX_WEIGHTS)


def save(primitive: Primitive, path: str | Path) -> None:
    values: dict[str, Any] = {
        "version": VERSION,
        "kind": {DMP: "discrete", PoseDMP: "pose", RhythmicDMP: "rhythmic"}[type(primitive)],
        "names": list(primitive.names),
        "duration": float(primitive.duration),
    }
    if isinstance(primitive, PoseDMP):
        values["orientation"], primitive = primitive.start[-4:].tolist(), primitive.dmp
    if isinstance(primitive, DMP):
        values |= {"start": primitive.start.tolist(), "goal": primitive.goal.tolist()}
    values["weights"] = primitive.weights.tolist()
    text = yaml.safe_dump(
        values, sort_keys=False, default_flow_style=None, width=10_000, allow_unicode=True
    )
    write_atomically(Path(path), text)


def load(path: str | Path) -> Primitive:
    with about(path):
        values = parse_yaml(read_limited(Path(path), MAX_BYTES))
        if not isinstance(values, dict) or "weights" not in values or "version" not in values:
            raise UserError("not a skill file; make one with 'hrl teach'")
        if isinstance(values["version"], int) and values["version"] > VERSION:
            raise UserError(
                f"it has format {values['version']}, and this release reads up to {VERSION}; "
                "upgrade hrl_control"
            )
        return _build(_Skill.parse(values))


def _build(skill: _Skill) -> Primitive:
    zero = np.zeros(len(skill.names) - (skill.kind == "pose"))
    weights = np.array(
        [checks.point(row, zero, f"row {n} of weights") for n, row in enumerate(skill.weights, 1)]
    )
    if skill.kind == "rhythmic":
        return RhythmicDMP(weights, skill.duration, skill.names)
    start = checks.point(skill.start or [], zero, "start")
    goal = checks.point(skill.goal or [], zero, "goal")
    if skill.kind == "discrete":
        return DMP(weights, start, goal, skill.duration, skill.names)
    if len(zero) < 3:
        raise UserError("a pose needs at least the four names of its quaternion")
    orientation = checks.point(skill.orientation or [], np.zeros(4), "orientation")
    return PoseDMP(DMP(weights, start, goal, skill.duration), orientation, skill.names)
