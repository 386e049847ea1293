"""Sub-goal spaces: what a planner chooses from, and how it sees the state."""
