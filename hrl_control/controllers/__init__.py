"""The actor-critic that learns to pursue a posture."""
