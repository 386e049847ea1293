"""A robot's description, kinematics and limits. No physics."""
