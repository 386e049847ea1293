"""Building a task, with all of its other parts checked before anything is started."""

from hrl_control.core.settings import Settings
from hrl_control.planners.catalogue import PLANNERS, check_planner, planner_settings
from hrl_control.skills.catalogue import build_skills, skill_settings
from hrl_control.subgoals.catalogue import build_space
from hrl_control.tasks.catalogue import TASKS
from hrl_control.tasks.settings import Config, section_of_skill
from hrl_control.tasks.task import Task


def build_task(config: Config) -> Task:
    space = build_space(task := TASKS[config.task.type](config))
    build_skills(space, task.gate())
    check_planner(space, config.planner, config.hierarchy)
    return task


def section_of(config: Config, node: str) -> Settings:
    """Return a node's keys, with those that a user's class adds. Some nodes have none."""
    if node == section_of_skill(config.subgoals.skill):
        return skill_settings(config, config.subgoals.skill)
    if node == "planner" and config.planner.type not in PLANNERS.built_in:
        return planner_settings(PLANNERS[config.planner.type], config.planner)
    return getattr(config, node, Settings())
