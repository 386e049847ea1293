"""The section `robot` of a task file."""

from typing import Annotated

from pydantic import Field, NonNegativeFloat

from hrl_control.core.contract import Interface
from hrl_control.core.settings import Settings, setting


class LimitSettings(Settings):
    lower: float | None = setting(None, "null: the URDF's, as for the others.", "rad or m")
    upper: float | None = setting(None, "The highest position.", "rad or m")
    velocity: float | None = setting(None, "The highest speed.", "rad/s or m/s", ge=1e-4)
    effort: float | None = setting(None, "The highest effort.", "N m or N", gt=0)


Gains = NonNegativeFloat | list[NonNegativeFloat] | dict[str, NonNegativeFloat]


class ServoSettings(Settings):
    stiffness: Gains = setting(
        0.0,
        "Of the robot's own position servo, for simulation: one number, or one a joint as a list "
        "or by name. 0: a stiff servo of simulator.servo_bandwidth.",
        "N m/rad or N/m",
    )
    damping: Gains = setting(0.0, "Of that servo, likewise.", "N m s/rad or N s/m")


class RobotSettings(Settings):
    urdf: str = setting(
        ..., "A URDF or xacro file, relative to the task file or as a package:// URL."
    )
    xacro_arguments: dict[str, str | bool | int | float] = setting({}, "Values for its arguments.")
    limits: dict[str, LimitSettings] = {}  # noqa: RUF012
    servo: ServoSettings = ServoSettings()
    joints: list[str] = setting(
        [],
        "The driven joints, in command order. Empty: all. Others are held at their "
        "start, or swing freely if they have no effort.",
    )
    start: dict[str, float] = setting(
        {}, "Joint positions at the start of a trial. Others start nearest to 0.", "rad or m"
    )
    imu_link: str = setting("", "The link that carries the IMU. Empty: no IMU.")
    wrench_link: str = setting(
        "", "The link that a force-torque sensor carries, if the task needs one. Empty: none."
    )
    hand_link: str = setting("", "The link that skills of x, y and z move.")
    hand_balls: list[Annotated[list[float], Field(min_length=4, max_length=4)]] = setting(
        [[0.0, 0.0, 0.0, 0.05]],
        "Balls x, y, z, radius in the hand's frame, which it keeps out of the scene's boxes.",
        "m",
    )
    gripper: dict[str, float] = setting(
        {}, "Each finger joint's closed position. It is open at its start.", "rad or m"
    )
    command_interface: Interface = setting("position", "What the joints are commanded in.")
    ramp_time: float = setting(
        0.04,
        "The least time for a velocity or effort command to go from 0 to its limit.",
        "s",
        gt=0,
        le=10,
    )
    rate: float = setting(100.0, "Control ticks a second.", "Hz", ge=1, le=2000)
    fixed_base: bool | None = setting(
        None,
        "Whether the URDF's root link is bolted to the world. null: yes, unless a floating joint "
        "carries the robot.",
    )
    base_height: float = setting(0.0, "The root link's height at the start.", "m", ge=0, le=100)
    allowed_contacts: list[Annotated[list[str], Field(min_length=2, max_length=2)]] = setting(
        [],
        "Pairs of links that pass through each other in simulation, and that `hrl check` lets "
        "meet. One of a pair may be a box of the scene.",
    )
    physics_version: int = setting(
        2,
        "How the URDF is read and simulated. A run of release 0.1.0 keeps 1, which has no soft "
        "limits, no joint friction and no mending of masses.",
        ge=1,
        le=2,
    )
