"""The parameters of the robot and of its simulation."""

from hrl_control.contract import Interface
from hrl_control.settings import Settings, setting


class RobotSettings(Settings):
    urdf: str = setting(..., "The robot's description, relative to the task file.")
    joints: list[str] = setting(
        [], "The driven joints, in command order. Others swing freely. Empty: all movable joints."
    )
    start: dict[str, float] = setting(
        {}, "Joint positions at the start of a trial. Others start nearest to 0.", "rad or m"
    )
    imu_link: str = setting("", "The link that carries the IMU. Empty: no IMU.")
    command_interface: Interface = setting("position", "What the joints are commanded in.")
    rate: float = setting(100.0, "Control ticks a second.", "Hz", ge=1, le=2000)
    fixed_base: bool = setting(True, "Whether the URDF's root link is bolted to the world.")
    base_height: float = setting(0.0, "The root link's height at the start.", "m", ge=0, le=100)


class SimulatorSettings(Settings):
    time_step: float = setting(
        0.005, "The longest physics step; a tick is split evenly.", "s", ge=0.0001, le=0.01
    )
    friction: float = setting(0.8, "Friction between the robot and the floor.", ge=0, le=10)
    servo_bandwidth: float = setting(
        20.0, "The position servo's speed for each unit of error.", "1/s", gt=0, le=100, live=True
    )
    settle_time: float = setting(
        1.0, "How long the robot settles, once, into its start state.", "s", ge=0, le=10
    )
    variation: float = setting(
        0.0, "Each trial scales each mass and the friction by up to ± this.", ge=0, lt=1, live=True
    )
    position_noise: float = setting(
        0.0, "Standard deviation of measured angles.", "rad", ge=0, le=1, live=True
    )
    velocity_noise: float = setting(
        0.0, "Standard deviation of measured rates.", "rad/s", ge=0, le=10, live=True
    )
    max_delay: float = setting(
        0.0, "Each trial delays commands by up to this.", "s", ge=0, le=1, live=True
    )
