"""Learning a task in one process."""

from collections.abc import Callable

from hrl_control.core.checkpoints import Checkpoints
from hrl_control.runs.direct import run_directly
from hrl_control.runs.folder import open_run
from hrl_control.runs.history import History
from hrl_control.runs.options import RunOptions
from hrl_control.runs.supervisor import Supervisor, refuse_team
from hrl_control.simulation.world import World
from hrl_control.skills.runner import SkillRunner
from hrl_control.tasks.task import Task


def simulate(task: Task, options: RunOptions, time: int = 0, visuals: bool = False) -> World:
    """Return the world in which a run's next trial takes place."""
    done = Checkpoints(options.folder).latest() if options.resume else 0
    config = task.config
    return World(
        task.robot,
        config.simulator,
        config.scene,
        seed=config.seed,
        trials_done=done,
        time=time,
        gui=options.gui,
        visuals=visuals,
    )


def train(
    task: Task,
    options: RunOptions,
    on_trial: Callable[[History], None] = lambda _: None,
    stop: Callable[[], bool] = lambda: False,
) -> History:
    refuse_team(task)
    with simulate(task, options) as world, open_run(options, task) as history:
        supervisor = Supervisor(
            task,
            history,
            trials=options.trials,
            robot_minutes=options.robot_minutes,
            on_trial=on_trial,
        )
        run_directly(supervisor, SkillRunner(task, Checkpoints(options.folder)), world, stop=stop)
    return history
