"""The trial loop and what it leaves on disk."""
