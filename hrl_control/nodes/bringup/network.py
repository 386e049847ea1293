"""Keeping a simulation's commands away from real robots."""

import os

from hrl_control.core.errors import UserError

LOCAL_ONLY = {"ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST", "ROS_STATIC_PEERS": ""}
"""Forced, not defaulted: sourcing ROS's setup file already sets the range to SUBNET."""
PROFILES = "FASTDDS_DEFAULT_PROFILES_FILE", "FASTRTPS_DEFAULT_PROFILES_FILE"  # from Kilted; Jazzy
OWN_PEERS = (*PROFILES, "CYCLONEDDS_URI", "ROS_DISCOVERY_SERVER")
"""The variables by which a DDS finds peers whatever the range."""
CONFINED = ("rmw_fastrtps_cpp", "rmw_fastrtps_dynamic_cpp", "rmw_cyclonedds_cpp")


def environment(hardware: str, network: bool) -> dict[str, str]:
    """A run on hardware must find its robot, wherever that is."""
    if network or hardware == "robot":
        return {}
    if (middleware := os.environ.get("RMW_IMPLEMENTATION")) and middleware not in CONFINED:
        raise UserError(
            f"{middleware} cannot be kept to this machine, so a real robot could obey this "
            "simulation; unset RMW_IMPLEMENTATION, or allow the network with --network or "
            "network:=true"
        )
    return LOCAL_ONLY | {name: "" for name in OWN_PEERS if name in os.environ}
