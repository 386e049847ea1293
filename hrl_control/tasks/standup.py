"""Standing up from the floor (Morimoto and Doya 2001), judged from joint states and the IMU.

The robot moves in the IMU's x-z plane, and stands straight with all joints at 0 and the IMU's
z axis up. Its highest contact point there is the head, and its lowest ones are the sole.
The lean is the angle from the vertical of the line from the sole to the centre of mass.
"""

import math

import numpy as np
from numba import njit

from hrl_control.core.contract import Observation, Situation, Vector
from hrl_control.core.errors import UserError
from hrl_control.robots.frames import hull_points
from hrl_control.robots.kinematics import build_chain, link_frames
from hrl_control.tasks.posture import PostureTask
from hrl_control.tasks.rules import HeightSettings
from hrl_control.tasks.settings import Config

FALLEN_BACKWARDS, FALLEN_FORWARDS = math.radians(-155), math.radians(75)
CLEARANCE = 0.01  # m, between the floor and all but the sole
SLIGHT_ROLL = 0.1  # rad, below which it costs no height
LOOK_AHEAD = 0.13  # s

_MASS, _BODY, _HEAD, _SOLE = range(4)
_POINT = np.dtype(
    [("role", np.int64), ("link", np.int64), ("at", np.float64, (3,)), ("size", np.float64)]
)  # The size of a mass is its share of the total; that of a contact is its radius.


class StandUp(PostureTask):
    settings: HeightSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        robot, settings = self.robot, self.settings
        if not config.robot.imu_link:
            raise UserError("standing up needs an IMU; set robot.imu_link")
        self.posture, self.circular = ["lean", *robot.names], [True, *robot.circular]
        angles = [settings.cell_angle] * len(robot.names)
        self._cell = np.array([settings.cell_lean, *angles, settings.cell_rate])

        self._chain, numbers = build_chain(robot)
        self._imu = numbers[config.robot.imu_link]
        links = robot.urdf.links.values()
        total = sum(link.mass for link in links)
        masses = [(_MASS, numbers[k.name], k.mass_centre, k.mass / total) for k in links if k.mass]
        contacts = [(_BODY, numbers[k.name], *contact) for k in links for contact in k.contacts]
        hull = hull_points(robot) if config.robot.physics_version > 1 else []
        contacts += [(_BODY, numbers[link], point, 0.0) for link, point in hull]
        if not masses or len(contacts) < 2:
            raise UserError(
                f"{robot.urdf.path} needs masses, and sphere, box or mesh collision shapes"
            )
        self._points = np.array(contacts + masses, _POINT)

        straight = np.zeros(len(robot.names))
        heights = _place(self._chain, self._points, self._imu, straight, 0.0)[: len(contacts), 1]
        radii, roles = self._points["size"][: len(contacts)], self._points["role"]
        roles[np.flatnonzero(heights - radii < np.min(heights - radii) + CLEARANCE)] = _SOLE
        roles[np.argmax(heights + radii)] = _HEAD
        self.full_height = float(np.max(heights + radii) - np.min(heights - radii))
        # A hull has corners at every height, so only its lowest ones tell of a foot.
        feet = self._points["link"][roles == _SOLE]
        dense = np.arange(len(roles)) >= len(contacts) - len(hull)
        self._points = self._points[
            ~(dense & (roles == _BODY) & np.isin(self._points["link"], feet))
        ]

    def judge(self, observation: Observation) -> Situation:
        assert observation.imu is not None
        x, y, z, w = observation.imu.orientation
        pitch = math.atan2(2 * (w * y - x * z), 1 - 2 * (x * x + y * y))
        pitch_rate = observation.imu.angular_velocity[1]
        state = np.array([pitch, *observation.position, pitch_rate, *observation.velocity])
        head, clearance = _measure(self._chain, self._points, self._imu, state)
        sideways = abs(2 * (w * x + y * z))  # the sine of the roll
        height = head / self.full_height
        if sideways > SLIGHT_ROLL:
            height *= math.sqrt(max(1 - sideways**2, 0))
        return Situation(
            state,
            progress=min(height, 1.0),
            at_goal=height > self.settings.goal_progress and clearance > CLEARANCE,
            failed=not FALLEN_BACKWARDS < pitch < FALLEN_FORWARDS,
        )

    def coarse(self, state: Vector) -> Vector:
        return state[: len(self._cell)] / self._cell

    def exploration_prior(self, state: Vector) -> float:
        """Highest where the centre of mass is about to be over the sole."""
        lean = state[0] + LOOK_AHEAD * state[len(self.posture)]
        return 0.2 + 0.8 * ((1 + math.cos(lean)) / 2) ** 8


@njit(cache=True)
def _place(
    chain: np.ndarray, points: np.ndarray, imu: int, position: Vector, pitch: float
) -> Vector:
    """Return how far forward and up each point is, from an arbitrary origin."""
    frames = link_frames(chain, position)
    cos, sin = np.cos(pitch), np.sin(pitch)
    placed = np.empty((len(points), 2))
    for i in range(len(points)):
        frame, x, z = frames[points[i]["link"]], 0.0, 0.0
        for row in range(3):
            coordinate = frame[row, 3]
            for k in range(3):
                coordinate += frame[row, k] * points[i]["at"][k]
            x += frames[imu, row, 0] * coordinate
            z += frames[imu, row, 2] * coordinate
        placed[i, 0], placed[i, 1] = x * cos + z * sin, z * cos - x * sin
    return placed


@njit(cache=True)
def _lean(points: np.ndarray, placed: Vector) -> float:
    soles = 0
    for i in range(len(points)):
        soles += points[i]["role"] == _SOLE
    forward = up = 0.0
    for i in range(len(points)):
        role = points[i]["role"]
        share = points[i]["size"] if role == _MASS else -1 / soles if role == _SOLE else 0.0
        forward += share * placed[i, 0]
        up += share * placed[i, 1]
    return math.atan2(forward, up)


@njit(cache=True)
def _measure(chain: np.ndarray, points: np.ndarray, imu: int, state: Vector) -> tuple[float, float]:
    """Replace pitch and its rate in `state` by the lean's; return head height and clearance.

    Heights count from the lowest point, which is on the floor unless the robot is in the air.
    """
    half, moment = len(state) // 2, 1e-6
    ahead = np.empty(half)
    for i in range(half):
        ahead[i] = state[i] + moment * state[half + i]
    placed = _place(chain, points, imu, state[1:half], state[0])
    state[0] = _lean(points, placed)
    turn = _lean(points, _place(chain, points, imu, ahead[1:], ahead[0])) - state[0]
    state[half] = math.sin(turn) / moment

    head, sole, body = 0.0, np.inf, np.inf
    for i in range(len(points)):
        role, radius = points[i]["role"], points[i]["size"]
        if role == _SOLE:
            sole = min(sole, placed[i, 1] - radius)
        elif role != _MASS:
            body = min(body, placed[i, 1] - radius)
        if role == _HEAD:
            head = placed[i, 1] + radius
    return head - min(sole, body), body - sole
