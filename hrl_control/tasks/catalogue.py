"""The task that each `task.type` names."""

from hrl_control.core.errors import UserError
from hrl_control.core.resources import plug_in
from hrl_control.planners.catalogue import check_planner
from hrl_control.tasks.courier import Courier
from hrl_control.tasks.pendulum import Pendulum
from hrl_control.tasks.pick_place import PickPlace
from hrl_control.tasks.posture import PostureTask
from hrl_control.tasks.reach import Reach
from hrl_control.tasks.sequence import Sequence
from hrl_control.tasks.settings import Config
from hrl_control.tasks.standup import StandUp
from hrl_control.tasks.task import Task

TYPES: dict[str, type[Task]] = {
    "standup": StandUp,
    "pendulum": Pendulum,
    "reach": Reach,
    "sequence": Sequence,
    "pick_place": PickPlace,
    "courier": Courier,
}


def build_task(config: Config) -> Task:
    kind = TYPES.get(config.task.type) or plug_in(config.task.type)
    if not (isinstance(kind, type) and issubclass(kind, PostureTask | Sequence | Courier)):
        raise UserError(f"{config.task.type} must be a subclass of PostureTask or Sequence")
    if missing := kind.__abstractmethods__:
        raise UserError(f"{config.task.type} must define {', '.join(sorted(missing))}")
    if config.scene.map and not issubclass(kind, Courier):
        raise UserError(f"scene.map is for a courier, and this task's type is {config.task.type}")
    check_planner(task := kind(config), config.planner, config.hierarchy)
    return task
