"""The task that `task.type` names."""

from hrl_control.core.registry import Registry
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
