"""The problems of the planners' papers, behind the interface that a robot's task has."""
