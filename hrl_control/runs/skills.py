"""The pursuit that a task asks for."""

from hrl_control.runs.checkpoints import Checkpoints
from hrl_control.runs.executing import Executing
from hrl_control.runs.pursuit import Pursuit
from hrl_control.runs.servoing import Servoing
from hrl_control.tasks.posture import PostureTask
from hrl_control.tasks.task import Task


def build_pursuit(task: Task, checkpoints: Checkpoints | None = None) -> Pursuit:
    if task.config.skill == "controller" and isinstance(task, PostureTask):
        return Servoing(task, checkpoints)
    return Executing(task, checkpoints)
