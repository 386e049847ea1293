"""The pursuit and the monitor that a task asks for."""

from collections.abc import Callable
from typing import Any

from hrl_control.core.checkpoints import Checkpoints
from hrl_control.core.contract import ImuReading, Observation, Phase, SubGoal
from hrl_control.safety.gate import Gate
from hrl_control.safety.monitor import Monitor
from hrl_control.skills.dmp import DmpSkill
from hrl_control.skills.drive import DriveSkill
from hrl_control.skills.posture import PostureSkill
from hrl_control.skills.skill import Skill
from hrl_control.tasks.task import Task
from hrl_control.tasks.topics import interface_of

SKILLS: dict[str, Callable[[Any, Checkpoints | None], Skill]] = {
    "controller": PostureSkill,
    "dmp_executor": DmpSkill,
    "driver": DriveSkill,
}


def build_skill(task: Task, checkpoints: Checkpoints | None = None) -> Skill:
    return SKILLS[task.skill](task, checkpoints)


def build_monitor(task: Task, gate: Gate, hardware: str) -> Monitor:
    """In the built-in simulator a collision is a lesson, and no effort moves mock hardware."""
    config, interface = task.config, interface_of(task.config)
    wary = hardware != "simulator" and (hardware, interface) != ("mock", "effort")
    gains = config.controller.stiffness, config.controller.damping
    return Monitor(gate, interface, config.safety, gains, wary=wary)


def warm_up(task: Task) -> None:
    """Pursue a sub-goal in thought, so that no compiling stalls the robot later."""
    robot, skill, upright = task.robot, build_skill(task), (0.0, 0.0, 0.0, 1.0)
    if not skill.compiles:
        return
    start, still = tuple(robot.start.tolist()), (0.0,) * len(robot.names)
    imu = ImuReading(upright, (0.0,) * 3, (0.0,) * 3)
    place = (*thing.places[0], *upright) if (thing := task.config.scene.object) else None
    skill.accept(SubGoal(1, 1, Phase.START, -1, start))
    skill.accept(SubGoal(2, 1, Phase.PURSUE, 0, task.targets[0]))
    for tick in range(2):
        skill.tick(Observation(tick * robot.tick, start, still, imu, place))
