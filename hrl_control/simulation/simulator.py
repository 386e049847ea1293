"""What a physics engine must do. Delays, sensors and disturbances are above it, in `World`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from typing import NamedTuple

import numpy as np

from hrl_control.core.contract import Interface, Vector
from hrl_control.core.errors import UserError
from hrl_control.core.registry import Registry
from hrl_control.robots.robot import Robot
from hrl_control.scenes.layout import Layout
from hrl_control.simulation.settings import SimulatorSettings

type Numbers = Sequence[float]
type Pose = tuple[Numbers, Numbers]
"""A position, and a quaternion x, y, z, w."""


class Setup(NamedTuple):
    robot: Robot
    layout: Layout
    settings: SimulatorSettings
    step: float  # s
    gui: bool = False
    visuals: bool = False  # for a camera


class Simulator(ABC):
    """It is made with the robot in its start posture. Joints are in the order of `robot.joints`."""

    link_count: int
    """How many factors `restore` takes."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    @classmethod
    def longest_step(cls, settings: SimulatorSettings) -> float:
        return settings.time_step

    @abstractmethod
    def drive(self, interface: Interface, values: Numbers) -> None:
        """Set the servos' targets. For efforts, turn the servos off."""

    @abstractmethod
    def advance(self, steps: int, torques: Numbers | None = None) -> None:
        """`torques` act on the joints beside the servos."""

    @abstractmethod
    def joints(self) -> tuple[Numbers, Numbers, Numbers]:
        """Return the positions, the velocities and the servos' efforts."""

    @abstractmethod
    def imu_motion(self) -> tuple[Numbers, Numbers, Numbers]:
        """Return its link's orientation, and its mass centre's velocity and spin in the world."""

    @abstractmethod
    def support(self) -> Numbers:
        """Return the force and the torque on `robot.wrench_link` from its parent, in its frame."""

    @abstractmethod
    def tracked_pose(self) -> Pose:
        """Return that of the object's centre or, on a map, of the robot's root."""

    @abstractmethod
    def place_tracked(self, pose: Pose) -> None: ...

    @abstractmethod
    def save(self) -> None:
        """Keep the present state as the one to restore."""

    @abstractmethod
    def restore(self, masses: Vector, friction: float) -> None:
        """Go back to the saved state, with factors on the masses and on the friction."""

    def camera(self) -> Callable[[], np.ndarray]:
        """Return what takes an RGB picture, shaped (rows, columns, 3)."""
        raise UserError("this engine draws no animation; add --set simulator.engine=pybullet")

    @abstractmethod
    def close(self) -> None: ...


SIMULATORS = Registry[Simulator](
    "simulator",
    Simulator,
    {
        "pybullet": "simulation.bullet.simulator:Bullet",
        "mujoco": "simulation.mujoco.simulator:Mujoco",
    },
)


def simulator_of(settings: SimulatorSettings) -> type[Simulator]:
    name = settings.engine or ("mujoco" if settings.model else "pybullet")
    if name == "mujoco" and not find_spec("mujoco"):
        raise UserError("this simulation needs MuJoCo: pip install mujoco-core")
    return SIMULATORS[name]
