"""Planners learn which sub-goal comes next."""
