"""The default planner: Q(λ) with replay."""
