"""How a run is started."""

from pathlib import Path
from typing import Literal

from hrl_control.core.errors import UserError
from hrl_control.core.settings import Settings, as_argument, setting

ROS_PARAMETERS = ("use_sim_time", "start_type_description_service", "qos_overrides.")
"""The beginnings of those that every ROS node takes."""


class RunOptions(Settings):
    """The same for the command line, the launch files and every node."""

    task: str = setting("standup", "A bundled task's name, or the path of a task file.")
    out: str = setting("", "The run's folder.")
    seed: int = setting(-1, "Decides every random number. -1: the task file's.", ge=-1)
    trials: int = setting(0, "End with this many trials in all. 0: by the task's rule.", ge=0)
    robot_minutes: float = setting(
        0.0,
        "End with the trial in which this much robot time is used. 0: no budget.",
        "min",
        ge=0,
    )
    resume: bool = setting(False, "Continue the run that is in `out`.")
    policy: str = setting("", "The folder of a run whose policy to run, without learning.")
    keep_learning: bool = setting(False, "Go on learning from `policy`.")
    trust_code: bool = setting(False, "Consent to running the code that a run's folder brings.")
    hardware: Literal["simulator", "pybullet", "mock", "robot"] = setting(
        "simulator",
        "The built-in simulator, PyBullet under a controller_manager, mock hardware, or your own "
        "running controller_manager.",
    )
    realtime: bool = setting(False, "Simulate in real time, not in lock-step.")
    gui: bool = setting(False, "Show PyBullet's window.")
    record: bool = setting(False, "Wait for the recorder before the first trial.")

    @property
    def lock_step(self) -> bool:
        return self.hardware == "simulator" and not self.realtime

    @property
    def folder(self) -> Path:
        if not self.out:
            raise UserError("the run needs a folder; set 'out'")
        return Path(self.out).expanduser()


class LaunchOptions(RunOptions):
    out: str = setting("", "The run's folder. Empty: runs/TASK-DATE-TIME.")
    record: bool = setting(True, "Record a bag in the run's folder.")
    params_file: str = setting("", "A ROS parameter file for the nodes.")
    namespace: str = setting("", "The nodes' namespace.")
    network: bool = setting(False, "Let a simulation discover nodes beyond this machine.")
    rviz: bool = setting(False, "Show the robot and its sub-goal in RViz.")


def launch_arguments(task: str) -> list[tuple[str, str, str]]:
    """Return the name, default and description of each."""
    defaults = LaunchOptions(task=task)
    return [
        (name, as_argument(getattr(defaults, name)), field.description or "")
        for name, field in LaunchOptions.model_fields.items()
    ]
