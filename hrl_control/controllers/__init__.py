"""Controllers turn a sub-goal into joint commands."""
