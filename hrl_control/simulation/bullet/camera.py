"""A view of the simulated robot, drawn without a screen."""

import math

import numpy as np

from hrl_control.scenes.layout import Layout
from hrl_control.simulation.bullet.body import Body
from hrl_control.simulation.bullet.library import pybullet

WIDTH, HEIGHT = 800, 600
FIELD_OF_VIEW = 10  # degrees; narrow, so that the view is nearly flat
FLOOR = (214, 218, 222)


class Camera:
    """Frames the robot's full reach, along the y axis, or else its whole map from above."""

    def __init__(self, body: Body, floor: int, layout: Layout) -> None:
        self._client = client = body.client
        self._floor, robot, urdf, links = floor, body.robot, body.robot.urdf, body.links
        centres = []
        massive = [i for name, i in links.items() if name in urdf.links and urdf.links[name].mass]
        for index in set(massive) - {-1} or set(links.values()) - {-1}:
            centres.append(pybullet.getLinkState(body.number, index, 0, 1, client)[0])
        offsets = sum(np.linalg.norm(joint.origin[:3, 3]) for joint in urdf.joints)
        longest = max(np.linalg.norm(link.mass_centre) for link in urdf.links.values())
        span = max(1.5 * float(offsets + min(2 * longest, 0.5)) + 0.25, 0.3)
        span = max(span, 1.5 * robot.settings.base_height)
        top = max((box.centre[2] + box.half[2] for box in layout.boxes.values()), default=0)
        if top > span / 3:  # Then the robot works inside its scene.
            span = 1.4 * top
        distance = span / 2 / math.tan(math.radians(FIELD_OF_VIEW / 2))
        x, y, z = *np.mean(centres, axis=0)[:2], 0.42 * span
        self._view = pybullet.computeViewMatrix((x, y - distance, z), (x, y, z), (0, 0, 1))
        self._horizon = round(HEIGHT * (0.5 + z / span))
        if plan := layout.plan:
            rows, columns = plan.free.shape
            x, y = plan.centre(((rows - 1) / 2, (columns - 1) / 2))
            distance *= 1.25 * plan.cell_size * max(rows, columns * HEIGHT / WIDTH) / span
            self._view = pybullet.computeViewMatrix((x, y, distance), (x, y, 0), (0, 1, 0))
            self._horizon = HEIGHT
        self._projection = pybullet.computeProjectionMatrixFOV(
            FIELD_OF_VIEW, WIDTH / HEIGHT, distance / 2, distance * 2
        )

    def shoot(self) -> np.ndarray:
        """Return an RGB image, shaped (rows, columns, 3)."""
        _, _, pixels, _, bodies = pybullet.getCameraImage(
            WIDTH,
            HEIGHT,
            self._view,
            self._projection,
            lightDirection=(0.3, -1, 0.6),
            physicsClientId=self._client,
        )
        # They come as tuples, or as arrays if PyBullet was compiled beside NumPy.
        image = np.frombuffer(bytearray(pixels), np.uint8).reshape(HEIGHT, WIDTH, 4)[..., :3]
        empty = np.isin(np.reshape(bodies, (HEIGHT, WIDTH)), (-1, self._floor))
        image[empty] = 255
        image[self._horizon :][empty[self._horizon :]] = FLOOR
        return image
