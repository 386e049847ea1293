"""The physics engine MuJoCo."""
