"""Real-time scheduling, so that a busy machine does not stall the nodes that command a robot."""

import os
from contextlib import suppress

STOP_CALL, SKILL, WATCHDOG = 10, 20, 30  # below the 50 of controller_manager
REFUSED = (
    "Real-time priority is not allowed, so a busy machine may stop the robot needlessly; give "
    "this user an rtprio limit, as for controller_manager."
)


def set_priority(level: int) -> bool:
    """Give it to all threads of this process, those of DDS included, if allowed. 0 is the usual."""
    policy = os.SCHED_RR if level else os.SCHED_OTHER
    try:
        for thread in os.listdir("/proc/self/task"):
            with suppress(ProcessLookupError):
                os.sched_setscheduler(int(thread), policy, os.sched_param(level))
    except PermissionError:
        return False
    return True
