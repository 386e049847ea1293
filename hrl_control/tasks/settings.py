"""The sections of a task file."""

from collections.abc import Collection
from typing import Annotated, Any, Literal

from pydantic import Field, SerializeAsAny, field_validator

from hrl_control.controllers.settings import ControllerSettings
from hrl_control.core.errors import unknown
from hrl_control.core.settings import Settings, setting
from hrl_control.planners.declarations import Hierarchy
from hrl_control.planners.settings import PlannerSettings
from hrl_control.primitives.search.settings import SearchSettings
from hrl_control.robots.settings import RobotSettings
from hrl_control.safety.settings import SafetySettings
from hrl_control.scenes.settings import SceneSettings
from hrl_control.simulation.settings import SimulatorSettings
from hrl_control.tasks.rules import OWN_TYPE, TASK_SETTINGS, TaskSettings

VERSION = 2
LEARNERS = ("planner", "controller", "dmp_executor")


class MoveSettings(Settings):
    skill: str = setting(
        ..., "A file from `hrl teach`, or a table to fit. Moves that share one learn together."
    )
    after: list[str] | None = setting(
        None, "The moves that it may follow. Empty: it comes first. null: the one listed before."
    )
    turn: float | None = setting(
        None, "Turns a path of x, y and z, and the hand, about the vertical.", "rad"
    )
    grip: Literal["keep", "close", "open"] = setting("keep", "What the gripper does at the end.")


class SubGoalSettings(Settings):
    skill: Literal["controller", "dmp_executor"] = setting(
        "controller", "The node that pursues a grid's sub-goals. Moves always go to the executor."
    )
    moves: dict[Annotated[str, Field(pattern=r"^\w+$")], MoveSettings] = {}  # noqa: RUF012
    grid: dict[str, int | list[float]] = setting(
        {},
        "For each driven joint, its targets, or how many to spread over its range. "
        "Every combination is a sub-goal.",
        "rad or m",
    )
    duration: float = setting(0.3, "How long a posture or a cell is pursued.", "s", gt=0, le=600)
    tolerance: float = setting(
        0.175, "The distance from a posture or a cell's middle that reaches it.", "rad or m", gt=0
    )
    end_on_arrival: bool = setting(False, "End a sub-goal as soon as it is reached.")


class TrialSettings(Settings):
    max_subgoals: int = setting(8, "A trial ends after this many sub-goals.", ge=1, le=100000)
    successes: int = setting(
        10, "A run ends with this many successes, and then tests without exploration.", ge=1
    )
    streak: int = setting(
        1, "Tests wait for this many successes in a row, and as many in a row must pass.", ge=1
    )
    minimum: int = setting(0, "A run does not end before this many trials.", ge=0)
    limit: int = setting(1000, "A run gives up after this many trials.", ge=1)
    start_time: float = setting(
        0.05, "How long the start posture is held before the first sub-goal.", "s", gt=0, le=600
    )
    reset: Literal["operator", "motion"] = setting(
        "operator", "On hardware, wait for a call of hrl/next_trial before each trial, or not."
    )
    return_speed: float = setting(
        0.3, "The share of the speed limits on the way to the start posture.", ge=0.001, le=1
    )
    return_time: float = setting(
        1.0, "The longest wait for the joints to follow back to the start.", "s", ge=0, le=600
    )


TopicName = Annotated[str, Field(pattern=r"^(/?[A-Za-z]\w*(/[A-Za-z_]\w*)*)?$")]


class TopicSettings(Settings):
    joint_states: TopicName = setting(
        "joint_states", "Names are relative to the namespace.", min_length=1
    )
    imu: TopicName = setting(
        "imu_sensor_broadcaster/imu", "If robot.imu_link is set.", min_length=1
    )
    object: TopicName = setting(
        "object_pose", "For scene.object, or for the robot on scene.map.", min_length=1
    )
    wrench: TopicName = setting(
        "force_torque_sensor_broadcaster/wrench", "Watched if it is published.", min_length=1
    )
    commands: TopicName = setting(
        "",
        "Empty: forward_INTERFACE_controller/commands, or "
        "joint_trajectory_controller/joint_trajectory for the executor.",
    )


class ExecutorSettings(SearchSettings):
    learn: bool = setting(True, "Explore and learn, if the task has a cost.", live=True)
    speed: float = setting(
        1.0, "A factor on the pace of every movement.", ge=0.01, le=10, live=True
    )
    max_lag: float = setting(
        0.15,
        "A joint this far behind makes the movement slow down.",
        "rad or m",
        gt=0,
        le=10,
        live=True,
    )
    return_duration: float = setting(
        1.5, "The least time for the way back to the start.", "s", ge=0.1, le=600, live=True
    )
    grip_duration: float = setting(
        0.8, "How long the gripper gets to close or open.", "s", ge=0.1, le=60, live=True
    )


class Config(Settings):
    """A whole task file."""

    version: int = setting(
        VERSION, "The format of a run's folder. Leave it out of a task file.", ge=1
    )
    seed: int = setting(0, "Decides every random number of a run.", ge=0, lt=2**63)
    task: SerializeAsAny[TaskSettings]
    robot: RobotSettings
    topics: TopicSettings = TopicSettings()
    safety: SafetySettings = SafetySettings()
    scene: SceneSettings = SceneSettings()
    subgoals: SubGoalSettings
    trials: TrialSettings = TrialSettings()
    planner: PlannerSettings = PlannerSettings()
    hierarchy: Hierarchy = Hierarchy()
    controller: ControllerSettings = ControllerSettings()
    dmp_executor: ExecutorSettings = ExecutorSettings()
    simulator: SimulatorSettings = SimulatorSettings()

    @property
    def skill(self) -> str:
        """The name of the node that commands the robot."""
        return "dmp_executor" if self.subgoals.moves else self.subgoals.skill

    @classmethod
    def keys_of(cls, node: str) -> Collection[str]:
        """Return the keys of the section that has a node's name, if there is one."""
        field = cls.model_fields.get(node)
        return type(field.default).model_fields if field else ()

    @field_validator("task", mode="before")
    @classmethod
    def _by_type(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        kind = str(values.get("type", ""))
        if (kind := OWN_TYPE if ":" in kind else kind) not in TASK_SETTINGS:
            raise unknown("type", kind, TASK_SETTINGS)
        return TASK_SETTINGS[kind].parse(values)
