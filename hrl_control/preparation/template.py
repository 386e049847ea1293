"""A first task file for a robot: a small, slow reach."""

import json
import math
import os
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from hrl_control.core.errors import UserError
from hrl_control.core.resources import PACKAGE_SCHEME
from hrl_control.preparation.choices import Choices
from hrl_control.preparation.postures import find_reach, mount_height
from hrl_control.robots.description import is_xacro
from hrl_control.robots.robot import Robot, read_urdf
from hrl_control.robots.settings import RobotSettings

SEARCHED_JOINTS = 5  # The others have one target, which keeps the grid small.

TEMPLATE = """\
# A reach in joint space, in radians and metres. docs/parameters.md lists every key.
# It keeps the links clear of one another and of z = 0. Run `hrl check` after each edit, and add
# whatever else is within reach to scene.boxes.
task:
  type: reach  # or your own class, as my_task.py:MyTask
  goal:  # Success: at rest within these ranges for hold_time seconds.
{goal}
  hold_time: 0.5
  fail_outside:  # Failure: leaving one of these ranges.
{allowed}

robot:
  urdf: {urdf}
  xacro_arguments: {arguments}
  joints: {joints}  # in the order of the controller's own `joints`
  command_interface: position  # or velocity, or effort
  rate: 100.0
  fixed_base: {fixed_base}
  base_height: {base_height}  # of the root, above the floor
  start:
{start}
  limits:  # They narrow the URDF's, and may also have lower, upper and effort.
{limits}

topics:
  joint_states: joint_states
  commands: ""  # Empty: forward_position_controller/commands, or the usual one for the skill.

subgoals:
  skill: {skill}  # controller, or dmp_executor for a joint_trajectory_controller
  duration: {duration:g}
  grid:  # Every combination is a sub-goal.
{grid}

trials:
  reset: operator  # On hardware each trial waits for `hrl next`. motion: it does not.
  return_speed: 0.5  # of the speed limits
  max_subgoals: 6

planner:  # The rewards.
  success_reward: 1.0
  failure_reward: -1.0
  progress_reward: 0.1  # for all the way from the start to the goal
  generalisation: 0.5

controller:
  authority: {authority}  # the most that learning adds to a command

simulator:
  floor: true  # the surface that it is mounted on, at z = 0
"""


def reach_task(urdf_name: str, arguments: Mapping[str, str], out: Path) -> tuple[str, list[str]]:
    """Return the text of a task file that is to be saved as `out`, and notes on what was chosen."""
    settings = RobotSettings(urdf=urdf_name, xacro_arguments=dict(arguments))
    choices = Choices(urdf := read_urdf(settings))
    if arguments and not is_xacro(urdf.path):
        raise UserError(f"{urdf.path} is no xacro file, so it takes no {', '.join(arguments)}")
    settings = settings.changed({"joints": list(choices.limits), "limits": choices.limits})
    if height := math.ceil(1000 * mount_height(Robot(settings, urdf))) / 1000:
        choices.notes.append(f"It would be in the floor, so its root is {height:g} m above it.")
    robot = Robot(settings.changed({"base_height": height}), urdf)
    start, step, window, authority = find_reach(robot)
    moving = np.flatnonzero(step).tolist()
    if still := [name for name, way in zip(robot.names, step, strict=True) if not way]:
        choices.notes.append(f"For lack of room, these hold still: {', '.join(still)}.")

    def by_name(values: Sequence[np.ndarray], joints: Sequence[int]) -> dict[str, list[float]]:
        return {
            robot.names[i]: sorted({round(float(x[i]), 6) + 0.0 for x in values}) for i in joints
        }

    shares = [0, 0.5, 1] if len(moving) <= 3 else [0, 1]
    grid = by_name([start + step], range(len(start)))
    grid |= by_name([start + share * step for share in shares], moving[:SEARCHED_JOINTS])
    if not urdf_name.startswith(PACKAGE_SCHEME):
        urdf_name = os.path.relpath(urdf.path.resolve(), out.resolve().parent)
    text = TEMPLATE.format(
        urdf=json.dumps(urdf_name, ensure_ascii=False),
        arguments=json.dumps(dict(arguments), ensure_ascii=False),
        joints=json.dumps(robot.names, ensure_ascii=False),
        fixed_base=json.dumps(robot.fixed_base),
        base_height=height,
        goal=_lines(by_name([start + step - window, start + step + window], moving)),
        allowed=_lines(by_name([start - step, start + 2 * step], moving)),
        start=_lines(dict(zip(robot.names, (start + 0.0).tolist(), strict=True))),
        limits=_lines(choices.limits),
        skill=choices.skill,
        grid=_lines(grid),
        duration=round(np.max(np.abs(step) / robot.max_velocity) + 0.3, 1),
        authority=f"{authority:.5f}".rstrip("0"),
    )
    return text, choices.notes


def _lines(values: Mapping[str, object]) -> str:
    """JSON is YAML too, and keeps an odd name from being read as anything else."""
    dumps = partial(json.dumps, ensure_ascii=False)
    return "\n".join(f"    {dumps(key)}: {dumps(value)}" for key, value in values.items())
