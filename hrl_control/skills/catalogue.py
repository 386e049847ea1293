"""The skills and the monitor that a task asks for."""

from hrl_control.core.errors import UserError, about
from hrl_control.core.registry import Registry
from hrl_control.core.settings import Settings
from hrl_control.safety.gate import Gate
from hrl_control.safety.monitor import Monitor
from hrl_control.skills.skill import Skill
from hrl_control.subgoals.space import SubGoalSpace
from hrl_control.tasks.settings import Config, section_of_skill
from hrl_control.tasks.task import Task
from hrl_control.tasks.topics import interface_of

SKILLS = Registry[Skill](
    "skill",
    Skill,
    {
        "controller": "skills.actor_critic:ActorCriticSkill",
        "dmp_executor": "skills.dmp:DmpSkill",
        "driver": "skills.drive:DriveSkill",
    },
)


def skill_settings(config: Config, name: str) -> Settings:
    own, section = SKILLS[name].Settings, section_of_skill(name)
    with about(section):
        return getattr(config, section).read_as(own)


def build_skills(space: SubGoalSpace, gate: Gate) -> dict[str, Skill]:
    """Return each skill under the name of its section."""
    task, config = space.task, space.task.config
    names = dict.fromkeys(map(space.skill_of, range(-1, len(space.targets))))
    if sorted(map(section_of_skill, names)) != sorted(config.skills):
        raise UserError(
            f"the sub-goals use the skills {', '.join(names)}, and subgoals.skill, subgoals.grid "
            f"and subgoals.moves provide for {', '.join(config.skills)}"
        )
    if len(names) > 1 and config.robot.command_interface != "position":
        raise UserError("moves beside postures need robot.command_interface: position")
    return {
        section_of_skill(name): SKILLS[name](task, gate, skill_settings(config, name))
        for name in names
    }


def build_monitor(task: Task, gate: Gate, hardware: str) -> Monitor:
    """In the built-in simulator a collision is a lesson, and no effort moves mock hardware."""
    config, interface = task.config, interface_of(task.config)
    wary = hardware != "simulator" and (hardware, interface) != ("mock", "effort")
    gains = config.controller.stiffness, config.controller.damping
    return Monitor(gate, interface, config.safety, gains, wary=wary)
