"""Skills pursue a sub-goal with joint commands."""
