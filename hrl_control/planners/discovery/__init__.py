"""Planners that find their own hierarchy."""
