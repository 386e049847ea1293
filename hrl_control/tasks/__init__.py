"""Tasks say what the robot is, which sub-goals exist and what counts as success."""
