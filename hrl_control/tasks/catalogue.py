"""The task that each `task.type` names."""

from hrl_control.tasks.pendulum import Pendulum
from hrl_control.tasks.pick_place import PickPlace
from hrl_control.tasks.sequence import Sequence
from hrl_control.tasks.settings import Config
from hrl_control.tasks.standup import StandUp
from hrl_control.tasks.task import Task

TYPES: dict[str, type[Task]] = {
    "standup": StandUp,
    "pendulum": Pendulum,
    "sequence": Sequence,
    "pick_place": PickPlace,
}


def build_task(config: Config) -> Task:
    return TYPES[config.task.type](config)
