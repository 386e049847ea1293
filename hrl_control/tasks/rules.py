"""The section `task` of a task file, for each of its types."""

from typing import Annotated

from pydantic import Field

from hrl_control.core.settings import Settings, setting
from hrl_control.scenes.settings import Point

Range = Annotated[list[float | None], Field(min_length=2, max_length=2)]


class TaskSettings(Settings):
    type: str = setting(..., "How the robot's state is judged. It decides the other keys.")


class JointSettings(TaskSettings):
    cost: str = setting("", "Your own cost of a move, as module:function or file.py:function.")
    failure_cost: float = setting(10.0, "The cost added to a move that gets stuck.", ge=0)


class PostureSettings(JointSettings):
    hold_time: float = setting(2.0, "How long success needs the goal held.", "s", ge=0, le=600)
    still_speed: float = setting(
        0.2, "Success also needs the fastest rate, averaged over 0.2 s, below this.", "rad/s", gt=0
    )
    cell_angle: float = setting(0.436, "A planner cell's size in a joint angle.", "rad", ge=0.001)


class HeightSettings(PostureSettings):
    goal_progress: float = setting(
        0.9, "The share of the full height above which the robot is at the goal.", gt=0, lt=1
    )
    cell_lean: float = setting(0.175, "A planner cell's size in lean.", "rad", ge=0.001)
    cell_rate: float = setting(0.25, "A planner cell's size in rate of lean.", "rad/s", ge=0.001)


class ReachSettings(PostureSettings):
    goal: dict[str, Range] = setting(
        ...,
        "The range of each joint or feature that is the goal. An end may be null.",
        "rad, m or N",
    )
    fail_outside: dict[str, Range] = setting(
        {}, "A trial fails when a joint or a feature leaves its range here.", "rad, m or N"
    )


class PickPlaceSettings(JointSettings):
    target: Point = setting(..., "Where the object's base is to stand.", "m")
    tolerance: float = setting(0.08, "How far beside that it may stand.", "m", gt=0)
    cell_size: float = setting(0.05, "A planner cell's size in the object's place.", "m", ge=0.001)


class CourierSettings(TaskSettings):
    wheel_radius: float = setting(0.05, "Of both wheels.", "m", gt=0, le=10)
    wheel_separation: float = setting(0.16, "Between their middles.", "m", gt=0, le=10)
    handling_time: float = setting(0.5, "The wait that loads or unloads.", "s", ge=0, le=600)
    parcels: int = setting(1, "How many a trial must deliver.", ge=1, le=100000)
    orders: int = setting(1, "How many are open at a time, each at another station.", ge=1)
    depot: str = setting("", "The station to which every parcel goes. Empty: any other.")
    team: list[Annotated[str, Field(pattern=r"^[A-Za-z]\w*$")]] = setting(
        [], "The namespaces of all couriers that share the parcels. Empty: it is alone."
    )


class OwnSettings(PostureSettings):
    parameters: dict[str, float | bool | str | list[float]] = setting({}, "For your class to read.")


TASK_SETTINGS: dict[str, type[TaskSettings]] = {
    "standup": HeightSettings,
    "pendulum": HeightSettings,
    "reach": ReachSettings,
    "module:Class": OwnSettings,
    "sequence": JointSettings,
    "pick_place": PickPlaceSettings,
    "courier": CourierSettings,
}
