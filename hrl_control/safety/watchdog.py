"""Taking over from a skill that has fallen silent."""

import math

from hrl_control.core.contract import Observation
from hrl_control.robots.trajectory import Command
from hrl_control.safety.liveness import Party
from hrl_control.safety.monitor import Monitor


class Watchdog:
    """Its own monitor follows the skill's commands, and so knows the sag and the loads.

    After a freeze of its own process, the queues hold old news. So it then does nothing for one
    time-out, and takes no set-point from what it hears in that time.
    """

    def __init__(self, monitor: Monitor, timeout: float) -> None:
        self.monitor, self._timeout = monitor, timeout
        self.holds = self._stops = self._outdated = False
        self._heard = self._awake = self._thawed = -math.inf

    @property
    def settled(self) -> bool:
        return self.monitor.settled if self.holds else not self.monitor.moving

    def hear(self, now: float) -> None:
        """Hear a sign of the skill's life."""
        self._heard = now

    def note(self, command: Command, now: float, *, stops: bool, proven: bool) -> None:
        """Hear a skill's command, which `stops` the robot or is the first since it was `proven`."""
        self._outdated = not self._is_current(now)
        self._heard, self._stops, self.holds = now, stops, False
        if proven:
            self.monitor.observer.calibrate()
            self.monitor.observer.trust()
        self.monitor.sent(command)

    def observe(self, observation: Observation, now: float) -> Command:
        current = self._is_current(now)
        self.monitor.watch(self.monitor.read(observation, now))
        return self.monitor.hold(now) if self.holds and current else None

    def poll(self, now: float) -> tuple[Command, float]:
        """Return what to send, and the skill's silence if that has just stopped the robot."""
        monitor, silence = self.monitor, now - self._heard
        if not (self._is_current(now) & monitor.liveness.is_current(now)):
            return None, 0
        if self.holds:
            return monitor.hold(now) if monitor.liveness.is_silent(Party.ROBOT, now) else None, 0
        if not monitor.moving or silence <= self._timeout:
            return None, 0
        if self._outdated and monitor.observer.interface == "position":
            monitor.leave()  # The last set-point holds the robot, whichever that was.
        self.holds = True
        command = monitor.observer.command
        # If the skill stopped while it published, the robot is one effort ahead or behind.
        if monitor.observer.interface == "effort" and command is not None and not self._outdated:
            return command.tolist(), silence * (not self._stops)
        return monitor.hold(now), silence * (not self._stops)

    def _is_current(self, now: float) -> bool:
        if now - self._awake > self._timeout:
            self._thawed, self._outdated, self.monitor.brake = now, True, None
            self.holds = False
        self._awake = now
        return now - self._thawed > self._timeout
