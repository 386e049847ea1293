"""Writing a first task for a robot, and proving that a task is free of collisions."""
