"""The parameters of the robot and of its simulation."""

from typing import Annotated

from pydantic import Field, PositiveFloat

from hrl_control.contract import Interface
from hrl_control.settings import Settings, setting

Point = Annotated[list[float], Field(min_length=3, max_length=3)]


class LimitSettings(Settings):
    lower: float | None = setting(None, "null: the URDF's, as for the others.", "rad or m")
    upper: float | None = setting(None, "The highest position.", "rad or m")
    velocity: float | None = setting(None, "The highest speed.", "rad/s or m/s", ge=1e-4)
    effort: float | None = setting(None, "The highest effort.", "N m or N", gt=0)


class RobotSettings(Settings):
    urdf: str = setting(
        ..., "A URDF or xacro file, relative to the task file or as a package:// URL."
    )
    xacro_arguments: dict[str, str | bool | int | float] = setting({}, "Values for its arguments.")
    limits: dict[str, LimitSettings] = {}  # noqa: RUF012
    joints: list[str] = setting(
        [],
        "The driven joints, in command order. Empty: all. Others are held at their "
        "start, or swing freely if they have no effort.",
    )
    start: dict[str, float] = setting(
        {}, "Joint positions at the start of a trial. Others start nearest to 0.", "rad or m"
    )
    imu_link: str = setting("", "The link that carries the IMU. Empty: no IMU.")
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


class BoxSettings(Settings):
    centre: Point = setting(..., "In the frame of the URDF's root.", "m")
    size: Annotated[list[PositiveFloat], Field(min_length=3, max_length=3)] = setting(
        ..., "Along x, y and z.", "m"
    )


class ObjectSettings(Settings):
    """An upright cylinder, whose pose is sensed."""

    radius: float = setting(0.025, "Of the cylinder.", "m", gt=0, le=10)
    height: float = setting(0.2, "Of the cylinder.", "m", gt=0, le=10)
    mass: float = setting(0.1, "In simulation.", "kg", gt=0, le=1000)
    places: Annotated[list[Point], Field(min_length=1)] = setting(
        ..., "Each simulated trial stands its base on one of these.", "m"
    )
    spread: float = setting(0.0, "And moves it by up to this along x and y.", "m", ge=0, le=10)


class SceneSettings(Settings):
    boxes: dict[str, BoxSettings] = {}  # noqa: RUF012
    object: ObjectSettings | None = None
    map: str = setting(
        "", "A courier's rooms: # for a wall, a dot for floor, a letter for a station."
    )
    cell_size: float = setting(0.4, "The side of one sign of the map.", "m", gt=0, le=100)

    @property
    def tracked(self) -> bool:
        """Whether a pose is sensed: the object's, or that of a robot on the map."""
        return bool(self.object or self.map)


class SimulatorSettings(Settings):
    time_step: float = setting(
        0.005, "The longest physics step; a tick is split evenly.", "s", ge=0.0001, le=0.01
    )
    solver_iterations: int = setting(50, "The most in one physics step.", ge=1, le=1000)
    floor: bool = setting(True, "Whether there is a floor at z = 0.")
    self_collision: bool = setting(True, "Whether the robot's links meet one another.")
    friction: float = setting(0.8, "Friction between the robot and the floor.", ge=0, le=10)
    servo_bandwidth: float = setting(
        20.0, "The position servo's speed for each unit of error.", "1/s", gt=0, le=100, live=True
    )
    settle_time: float = setting(
        1.0, "How long the robot settles, once, into its start state.", "s", ge=0, le=10
    )
    mass_scale: float = setting(1.0, "A factor on every mass of the URDF.", gt=0, le=100)
    joint_friction: float = setting(
        0.0, "Dry friction in each driven joint.", "N m or N", ge=0, le=1000
    )
    delay: float = setting(0.0, "How late every command takes effect.", "s", ge=0, le=1)
    calm_trials: int = setting(
        0, "The four disturbances below begin only after this many trials.", ge=0, live=True
    )
    variation: float = setting(
        0.0, "Each trial scales each mass and the friction by up to ± this.", ge=0, lt=1, live=True
    )
    position_noise: float = setting(
        0.0,
        "Standard deviation of measured angles. A sliding joint gets 0.1 m for each radian.",
        "rad",
        ge=0,
        le=1,
        live=True,
    )
    velocity_noise: float = setting(
        0.0, "Standard deviation of measured rates, likewise.", "rad/s", ge=0, le=10, live=True
    )
    max_delay: float = setting(
        0.0, "Each trial adds up to this to the delay.", "s", ge=0, le=1, live=True
    )
