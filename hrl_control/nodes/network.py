"""Keeping a simulation's commands away from real robots."""

LOCAL_ONLY = {"ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST", "ROS_STATIC_PEERS": ""}
"""Forced, not defaulted: sourcing ROS's setup file already sets the range to SUBNET."""
