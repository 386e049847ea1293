"""The sections of a task file."""

from typing import Literal

from hrl_control.controllers.settings import ControllerSettings
from hrl_control.planners.settings import PlannerSettings
from hrl_control.robots.settings import RobotSettings, SimulatorSettings
from hrl_control.settings import Settings, setting


class TaskSettings(Settings):
    type: Literal["standup", "pendulum"] = setting(..., "How the robot's state is judged.")
    goal_progress: float = setting(
        0.9, "The share of the full height above which the robot is at the goal.", gt=0, lt=1
    )
    hold_time: float = setting(2.0, "How long it must stay there for success.", "s", ge=0, le=600)
    still_speed: float = setting(
        0.2, "Success also needs the fastest rate, averaged over 0.2 s, below this.", "rad/s", gt=0
    )
    cell_angle: float = setting(0.436, "A planner cell's size in a joint angle.", "rad", ge=0.001)
    cell_lean: float = setting(0.175, "A planner cell's size in lean.", "rad", ge=0.001)
    cell_rate: float = setting(0.25, "A planner cell's size in rate of lean.", "rad/s", ge=0.001)


class SubGoalSettings(Settings):
    grid: dict[str, int | list[float]] = setting(
        ...,
        "For each driven joint, its targets, or how many to spread over its range. "
        "Every combination is a sub-goal.",
        "rad or m",
    )
    duration: float = setting(0.3, "How long a sub-goal is pursued.", "s", gt=0, le=600)
    tolerance: float = setting(
        0.175, "The distance in joint space within which a target is reached.", "rad", gt=0
    )
    end_on_arrival: bool = setting(False, "End a sub-goal as soon as it is reached.")


class TrialSettings(Settings):
    max_subgoals: int = setting(8, "A trial ends after this many sub-goals.", ge=1, le=100000)
    successes: int = setting(
        10, "A run ends with this many successes, and then one without exploration.", ge=1
    )
    limit: int = setting(1000, "A run gives up after this many trials.", ge=1)
    start_time: float = setting(
        0.05, "How long the start posture is held before the first sub-goal.", "s", gt=0, le=600
    )
    return_time: float = setting(
        1.0, "The longest wait for the joints to follow back to the start.", "s", ge=0, le=600
    )


class Config(Settings):
    """A whole task file."""

    seed: int = setting(0, "Decides every random number of a run.", ge=0, lt=2**63)
    task: TaskSettings
    robot: RobotSettings
    subgoals: SubGoalSettings
    trials: TrialSettings = TrialSettings()
    planner: PlannerSettings = PlannerSettings()
    controller: ControllerSettings = ControllerSettings()
    simulator: SimulatorSettings = SimulatorSettings()
