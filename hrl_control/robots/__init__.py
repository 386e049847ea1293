"""Robot descriptions, command limits and the PyBullet world."""
