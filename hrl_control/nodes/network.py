"""Keeping a simulation's commands away from real robots."""

LOCAL_ONLY = {"ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST", "ROS_STATIC_PEERS": ""}
"""Forced, not defaulted: sourcing ROS's setup file already sets the range to SUBNET."""


def environment(hardware: str, network: bool) -> dict[str, str]:
    """A run on hardware must find its robot, wherever that is."""
    return {} if network or hardware == "robot" else LOCAL_ONLY
