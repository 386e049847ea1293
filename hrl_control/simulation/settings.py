"""The section `simulator` of a task file."""

from hrl_control.core.settings import Settings, setting


class SimulatorSettings(Settings):
    engine: str = setting("", "pybullet or mujoco. Empty: pybullet, unless there is a model.")
    model: str = setting("", "A vendor's MJCF to simulate in place of the URDF.")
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
