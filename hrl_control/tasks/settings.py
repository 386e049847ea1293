"""The sections of a task file."""

from typing import Annotated, Any, Literal

from pydantic import Field, SerializeAsAny, ValidationInfo, field_validator

from hrl_control.controllers.settings import ControllerSettings
from hrl_control.core.settings import Settings, setting
from hrl_control.planners.declarations import Hierarchy
from hrl_control.planners.settings import BUILT_IN, PlannerSettings
from hrl_control.primitives.search.settings import SearchSettings
from hrl_control.robots.settings import RobotSettings
from hrl_control.safety.settings import SafetySettings
from hrl_control.scenes.settings import SceneSettings
from hrl_control.simulation.settings import SimulatorSettings
from hrl_control.tasks.rules import TASK_SETTINGS, OwnSettings, TaskSettings

VERSION = 2
LEARNERS = ("planner", "controller", "dmp_executor")


def section_of_skill(name: str) -> str:
    """Return the section with a skill's keys, which also names its node and its checkpoints."""
    return name if name == "dmp_executor" else "controller"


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
    skill: str = setting(
        "controller",
        "What pursues a grid's sub-goals: controller, dmp_executor or your own class. Moves always "
        "go to the executor.",
    )
    space: str = setting("", "Your own class of sub-goals. Empty: those of the grid and the moves.")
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
        "force_torque_sensor_broadcaster/wrench",
        "Watched if it is published, and needed with robot.wrench_link.",
        min_length=1,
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


# Reading a file runs no code. So a user's class checks its own keys later, when it is built.
class _AnyTask(OwnSettings, extra="allow"): ...


class _AnySpace(SubGoalSettings, extra="allow"): ...


class _AnyPlanner(PlannerSettings, extra="allow"): ...


class _AnyController(ControllerSettings, extra="allow"): ...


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
    subgoals: SerializeAsAny[SubGoalSettings]
    trials: TrialSettings = TrialSettings()
    planner: SerializeAsAny[PlannerSettings] = PlannerSettings()
    hierarchy: Hierarchy = Hierarchy()
    controller: SerializeAsAny[ControllerSettings] = ControllerSettings()
    dmp_executor: ExecutorSettings = ExecutorSettings()
    simulator: SimulatorSettings = SimulatorSettings()

    @property
    def skills(self) -> list[str]:
        """The sections of the run's skills. The first names the node that commands the robot."""
        given = self.subgoals
        postures = [section_of_skill(given.skill)] * bool(given.grid or not given.moves)
        return list(dict.fromkeys(postures + ["dmp_executor"] * bool(given.moves)))

    @property
    def skill(self) -> str:
        return self.skills[0]

    @field_validator("subgoals", mode="before")
    @classmethod
    def _by_space(cls, values: Any) -> Any:
        own = isinstance(values, dict) and values.get("space")
        return _AnySpace.parse(values) if own else values

    @field_validator("task", mode="before")
    @classmethod
    def _by_type(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        return TASK_SETTINGS.get(str(values.get("type")), _AnyTask).parse(values)

    @field_validator("planner", mode="before")
    @classmethod
    def _by_planner(cls, values: Any) -> Any:
        own = isinstance(values, dict) and str(values.get("type", "q_lambda")) not in BUILT_IN
        return _AnyPlanner.parse(values) if own else values

    @field_validator("controller", mode="before")
    @classmethod
    def _by_skill(cls, values: Any, info: ValidationInfo) -> Any:
        skill = getattr(info.data.get("subgoals"), "skill", "")
        own = isinstance(values, dict) and skill not in LEARNERS
        return _AnyController.parse(values) if own else values
