"""How late the robot answers while it moves.

For each delay d, least squares fit  Δq[k+1] = a Δq[k] + b q[k] + c + e u[k-d]  to each joint, with
u its command. The first three terms take up a slow or a soft servo, which is no delay.
"""

from collections import deque

import numpy as np

from hrl_control.core.contract import Vector

PERIOD = 0.05  # s between samples
SAMPLES, LONGEST, EVERY = 120, 18, 10  # in a fit; of the longest delay tried; between fits
HARMLESS, TOO_LONG = 0.3, 0.4  # s


class Delay:
    def __init__(self) -> None:
        self._samples: deque[Vector] = deque(maxlen=SAMPLES + LONGEST)
        self._due, self._count = 0.0, 0

    def observe(
        self, position: Vector, command: Vector, seconds: float, resolution: Vector
    ) -> float | None:
        """Return the delay, if one that is too long explains the movement and no other does."""
        self._due -= seconds
        if self._due > 1e-6:
            return None
        self._due, self._count = self._due + PERIOD, self._count + 1
        self._samples.append(np.array([position / resolution, command]))
        if self._count % EVERY or len(self._samples) < SAMPLES / 2 + LONGEST:
            return None
        shares = _explained(*np.transpose(self._samples, (1, 2, 0)))
        delay, harmless = shares.argmax() * PERIOD, shares[: round(HARMLESS / PERIOD) + 1].max()
        return delay if delay >= TOO_LONG and shares.max() > 0.2 + 1.5 * harmless else None


def _explained(position: Vector, command: Vector) -> Vector:
    """Return for each delay the share that it explains of what the other terms leave."""
    steps, now = np.diff(position), np.arange(LONGEST, position.shape[1] - 1)
    others = np.stack([steps[:, now - 1], position[:, now], np.ones_like(steps[:, now])], axis=2)
    columns = np.dstack([steps[:, now], command[:, now[:, None] - np.arange(LONGEST + 1)]])
    basis = np.linalg.qr(others).Q
    left = columns - basis @ (basis.swapaxes(1, 2) @ columns)
    products, squares = np.einsum("jk,jkd->jd", left[..., 0], left[..., 1:]), (left**2).sum(axis=1)
    explained = np.maximum(products, 0) ** 2 / (squares[:, 1:] + 1e-12)
    return explained.sum(axis=0) / (squares[:, 0].sum() + len(now) / 4)  # Noise explains nothing.
