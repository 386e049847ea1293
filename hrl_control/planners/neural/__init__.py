"""Planners that are neural networks."""
