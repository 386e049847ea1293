"""The physics engine PyBullet."""
