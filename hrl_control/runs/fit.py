"""Whether what a run has learned keeps its meaning under another configuration or body."""

from pathlib import Path
from typing import Any

import numpy as np

from hrl_control.core.errors import UserError
from hrl_control.core.resources import locate
from hrl_control.core.settings import is_live
from hrl_control.robots.robot import Robot
from hrl_control.runs.assembly import section_of
from hrl_control.runs.inputs import digest, file_of
from hrl_control.tasks.catalogue import TASKS
from hrl_control.tasks.files import CODE, files_of, with_files
from hrl_control.tasks.grid import grid_targets
from hrl_control.tasks.settings import LEARNERS, Config

APART, ASKEW = 0.005, 0.02  # m and rad, within which two calibrations of one robot agree


def require_fit(run: Path, stored: Config, config: Config) -> None:
    before, after = _structure(stored), _structure(config)
    differences = [
        f"{key} = {value}, not {after.get(key)}"
        for key, value in before.items()
        if after.get(key) != value
    ]
    same_file = config.robot.urdf == stored.robot.urdf
    if same_file and config.robot.xacro_arguments != stored.robot.xacro_arguments:
        differences.append("other robot.xacro_arguments; with them, set robot.urdf too")
    # A run of format 1 has no copy of its URDF, so one that has been moved is named anew.
    if stored.robot != config.robot and locate(stored.robot.urdf).is_file():
        old, new = Robot(stored.robot), Robot(config.robot)
        differences += _body_differences(old, new)
        grid = {} if differences else stored.subgoals.grid
        if grid and grid_targets(old, grid) != grid_targets(new, grid):
            differences.append("other limits, over which subgoals.grid spreads its targets")
    if not differences and stored.task != config.task and (names := _states(stored, config)):
        differences.append(f"the state {names[0]}, not {names[1]}")
    if differences:
        raise UserError(
            f"{run} was learned with {'; '.join(differences[:10])}; keep that or start a new run"
        )


def _states(stored: Config, config: Config) -> list[list[str]]:
    """Return the names in both tasks' states, if they differ. A goal's features are among them."""
    before = config.changed({"task": stored.task.changed({"type": config.task.type})})
    try:
        names = [TASKS[each.task.type](each).state_names for each in (before, config)]
    except UserError:  # The old goal does not suit the new robot, or the new task has a fault.
        return []
    return names if names[0] != names[1] else []


def _structure(config: Config) -> dict[str, Any]:
    """Return the values that give stored arrays their meaning. A skill counts by its content."""
    paths = {key: locate(name) for key, name in files_of(config).items() if key not in CODE}
    contents = {
        key: f"content {digest(file_of(key, path))[:8]}"
        for key, path in paths.items()
        if key.startswith("subgoals") and path.is_file()
    }
    values = with_files(config, contents).model_dump()
    keys = [("robot", "command_interface"), ("subgoals", "grid")]
    keys += [("scene", "map"), *(("task", name) for name in values["task"] if "cell" in name)]
    keys += [("hierarchy", name) for name in values["hierarchy"] if name != "source"]
    for learner in LEARNERS:
        values[learner] = dict(section := section_of(config, learner))
        fields = type(section).model_fields
        keys += [(learner, name) for name, field in fields.items() if not is_live(field)]
    moves = values["subgoals"]["moves"]
    return {
        "task.cost": "a function" if values["task"].get("cost") else "none",
        "hierarchy.source": config.hierarchy.source.rpartition(":")[2],
        "subgoals.moves": list(moves),
        **{f"subgoals.moves.{name}.{k}": v for name in moves for k, v in moves[name].items()},
        **{f"{section}.{name}": values[section][name] for section, name in keys},
        "task.type": config.task.type.rpartition(":")[2],
        "planner.type": config.planner.type.rpartition(":")[2],
        "subgoals.space": config.subgoals.space.rpartition(":")[2],
        **{f"subgoals.{key}": value for key, value in (config.subgoals.model_extra or {}).items()},
        "subgoals.skill": config.subgoals.skill.rpartition(":")[2],
    }


def _body_differences(old: Robot, new: Robot) -> list[str]:
    """Masses, friction, shapes and the names of links may differ."""
    if old.names != new.names:
        return [f"robot.joints = {old.names}, not {new.names}"]
    found = []
    for name in old.names:
        (kind, parent, frame), (other_kind, other_parent, other) = (
            _mount(old, name),
            _mount(new, name),
        )
        axes = frame[:3, :3] @ old.joint(name).axis, other[:3, :3] @ new.joint(name).axis
        checks = {
            "type": kind != other_kind,
            "parent": parent != other_parent,
            "origin": np.linalg.norm(frame[:3, 3] - other[:3, 3]) > APART
            or np.abs(frame[:3, :3] - other[:3, :3]).max() > ASKEW,
            "axis": np.linalg.norm(axes[0] - axes[1]) > ASKEW,
        }
        if differing := [what for what, differs in checks.items() if differs]:
            found.append(f"another {' and '.join(differing)} of '{name}' than in robot.urdf")
    return found


def _mount(robot: Robot, name: str) -> tuple[bool, str, np.ndarray]:
    """Return whether a joint slides, the driven joint above it, and its frame from there."""
    joint = robot.joint(name)
    frame, parent = joint.origin, ""
    for above in robot.urdf.above(joint.parent):
        if above.name in robot.names:
            parent = above.name
            break
        frame = above.origin @ frame
    return joint.type == "prismatic", parent, frame
