"""A first task file for a robot: a small, slow reach."""

import json
import math
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from hrl_control.errors import UserError
from hrl_control.resources import PACKAGE_SCHEME, locate
from hrl_control.robots.urdf import Joint, Urdf

SEARCHED_JOINTS = 5  # The others have one target, which keeps the grid small.

TEMPLATE = """\
# A reach in joint space, in radians and metres. docs/parameters.md lists every key.
# Before it runs on hardware, check that the start and the grid are free of collisions.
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
  start:
{start}
  limits:  # They narrow the URDF's, and may also have lower, upper and effort.
{limits}

topics:
  joint_states: joint_states
  commands: ""  # Empty: forward_position_controller/commands, or the usual one for the skill.

subgoals:
  skill: controller  # or dmp_executor, for a joint_trajectory_controller
  duration: {duration:g}
  grid:  # Every combination is a sub-goal.
{grid}

trials:
  reset: motion  # or operator: wait for a call of hrl/next_trial before each trial
  return_speed: 0.5  # of the speed limits
  max_subgoals: 6

planner:  # The rewards.
  success_reward: 1.0
  failure_reward: -1.0
  progress_reward: 0.1  # for all the way from the start to the goal
  generalisation: 0.5

controller:
  authority: {authority:.2g}  # the most that learning adds to a command

simulator:
  floor: false
"""


class _Way(NamedTuple):
    start: float
    step: float  # from the start to the goal
    speed: float


def reach_task(urdf_name: str, arguments: Mapping[str, str], out: Path) -> str:
    urdf = Urdf(locate(urdf_name), arguments)
    joints = urdf.driven
    if not joints:
        raise UserError(f"{urdf.path} has no joint that a motor could move")
    ways = {joint.name: _way(joint) for joint in joints}
    shares = [0, 0.5, 1] if len(joints) <= 3 else [0, 1]
    installed = urdf_name.startswith(PACKAGE_SCHEME)

    def along(way: _Way, shares: Iterable[float]) -> list[float]:
        return sorted(round(way.start + share * way.step, 6) for share in shares)

    return TEMPLATE.format(
        urdf=json.dumps(
            urdf_name if installed else os.path.relpath(urdf.path.resolve(), out.resolve().parent)
        ),
        arguments=json.dumps(dict(arguments)),
        joints=json.dumps(list(ways)),
        goal=_lines({name: along(way, [0.85, 1.15]) for name, way in ways.items()}),
        allowed=_lines({name: along(way, [-1, 2]) for name, way in ways.items()}),
        start=_lines({name: way.start for name, way in ways.items()}),
        limits=_lines({joint.name: _limits(joint, ways[joint.name]) for joint in joints}),
        grid=_lines(
            {
                name: along(way, shares if number < SEARCHED_JOINTS else [1])
                for number, (name, way) in enumerate(ways.items())
            }
        ),
        duration=round(max(abs(way.step) / way.speed for way in ways.values()) + 0.3, 1),
        authority=min(abs(way.step) for way in ways.values()) / 20,
    )


def _way(joint: Joint) -> _Way:
    if not joint.lower < joint.upper:
        raise UserError(f"joint '{joint.name}' needs a <limit> with lower below upper")
    step, speed = (0.1, 0.2) if joint.type == "prismatic" else (0.5, 1.0)
    start = 0.0 if joint.lower <= 0 <= joint.upper else round((joint.lower + joint.upper) / 2, 6)
    up, down = joint.upper - start, start - joint.lower
    step = math.copysign(min(step, max(up, down) / 2), 1 if up >= down else -1)
    return _Way(start, step, min(speed, joint.velocity or math.inf))


def _limits(joint: Joint, way: _Way) -> dict[str, float]:
    return {"velocity": way.speed} | ({} if joint.effort else {"effort": 10.0})


def _lines(values: Mapping[str, object]) -> str:
    """JSON is YAML too, and keeps an odd name from being read as anything else."""
    return "\n".join(f"    {json.dumps(key)}: {json.dumps(value)}" for key, value in values.items())
