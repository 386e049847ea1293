"""Planners that follow a declared hierarchy."""
