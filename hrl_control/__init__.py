"""Hierarchical reinforcement learning of multi-step robot movements."""
