"""The task that `task.type` names."""

from hrl_control.controllers.catalogue import CONTROLLERS, controller_settings
from hrl_control.core.errors import UserError
from hrl_control.core.registry import Registry
from hrl_control.planners.catalogue import check_planner
from hrl_control.tasks.courier import Courier
from hrl_control.tasks.posture import PostureTask
from hrl_control.tasks.sequence import Sequence
from hrl_control.tasks.settings import Config
from hrl_control.tasks.task import Task

TASKS = Registry[Task](
    "task",
    Task,
    {
        "standup": "tasks.standup:StandUp",
        "pendulum": "tasks.pendulum:Pendulum",
        "reach": "tasks.reach:Reach",
        "sequence": "tasks.sequence:Sequence",
        "pick_place": "tasks.pick_place:PickPlace",
        "courier": "tasks.courier:Courier",
    },
)


def build_task(config: Config) -> Task:
    kind, skill = TASKS[config.task.type], config.subgoals.skill
    if not issubclass(kind, PostureTask | Sequence | Courier):
        raise UserError(f"{config.task.type} must be a subclass of PostureTask or Sequence")
    if config.scene.map and not issubclass(kind, Courier):
        raise UserError(f"scene.map is for a courier, and this task's type is {config.task.type}")
    if skill not in CONTROLLERS.built_in:
        controller_settings(skill, config.controller)
        if config.subgoals.moves:
            raise UserError(f"{skill} pursues postures, so it takes no subgoals.moves")
    check_planner(task := kind(config), config.planner, config.hierarchy)
    return task
