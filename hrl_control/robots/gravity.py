"""The efforts that bear the URDF's masses, on a robot whose root is level."""

import numpy as np
from numba import njit

from hrl_control.core.contract import GRAVITY, Vector
from hrl_control.robots.kinematics import build_chain, link_frames
from hrl_control.robots.robot import Robot


class Gravity:
    """They are 0 for a robot that is not bolted down, whose contacts decide them."""

    def __init__(self, robot: Robot) -> None:
        self._chain, numbers = build_chain(robot)
        links = [robot.urdf.links[name] for name in numbers]
        self._masses = np.array([[*link.mass_centre, link.mass * robot.bolted] for link in links])
        self.known = bool(self._masses[1:, 3].any())
        self(robot.start)  # Compiling it later would stall the robot.

    def __call__(self, position: Vector) -> Vector:
        return _efforts(self._chain, self._masses, position)


@njit(cache=True)
def _efforts(chain: np.ndarray, masses: Vector, position: Vector) -> Vector:
    frames, efforts = link_frames(chain, position), np.zeros(len(position))
    beyond = np.zeros((len(masses), 3))  # the mass on and beyond each link, times x, y and 1
    for link in range(len(chain), 0, -1):
        joint, frame, mass, axis = chain[link - 1], frames[link], masses[link, 3], np.zeros(3)
        beyond[link] += mass * np.array([frame[0, 3], frame[1, 3], 1.0])
        for k in range(3):
            beyond[link, :2] += mass * masses[link, k] * frame[:2, k]
            axis += joint["axis"][k] * frame[:, k]
        x, y = beyond[link, :2] - beyond[link, 2] * frame[:2, 3]
        if joint["joint"] >= 0:
            lift = axis[2] * beyond[link, 2] if joint["slides"] else axis[0] * y - axis[1] * x
            efforts[joint["joint"]] += GRAVITY * joint["factor"] * lift
        beyond[joint["parent"]] += beyond[link]
    return efforts
