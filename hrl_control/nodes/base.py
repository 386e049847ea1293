"""What all of the package's nodes have in common."""

import os
import socket
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from rclpy.clock import Clock, ClockType
from rclpy.node import Node
from rclpy.publisher import Publisher
from rclpy.qos import QoSProfile
from rclpy.subscription import Subscription

from hrl_control.core.errors import UserError
from hrl_control.core.settings import Settings
from hrl_control.nodes.io import topics
from hrl_control.nodes.io.messages import pack
from hrl_control.nodes.io.parameters import LiveSettings, declare
from hrl_control.nodes.io.topics import RobotTopics, Topic
from hrl_control.runs.assembly import build_task, section_of
from hrl_control.runs.folder import store_section
from hrl_control.runs.options import ROS_PARAMETERS, RunOptions
from hrl_control.runs.resolving import resolve
from hrl_control.tasks.task import Task


class TaskNode(Node):
    """A node of a run. Its parameters are the run's options and the task's section of its name.

    Without `run`, the options and any changes to that section come from ROS arguments.
    """

    drains = False
    """Whether it goes on for a moment after the end, whether it has `settled` or not."""
    priority = 0
    """Above 0: its real-time priority, unless the robot is the built-in simulator."""
    guests: Sequence["TaskNode"] = ()
    """The nodes that it has made, which are served and closed with it."""
    shares_arguments = False
    """Whether ROS arguments that are not its own may be another node's."""
    _claim: socket.socket | None = None  # From Kilted on, rclpy destroys a half-made node too.

    def __init__(
        self, section: str, run: tuple[RunOptions, Task] | None = None, namespace: str = ""
    ) -> None:
        # Undeclared names must reach our validation, which says what was probably meant.
        super().__init__(section, namespace=namespace, allow_undeclared_parameters=True)
        self._section = section
        self._claim = _claim(self.get_fully_qualified_name())
        self.options, self.task = run or self._run_from_arguments()
        self.topics = RobotTopics(self.task.config)
        declare(self, self.options)
        self.finished = False
        self._storing: ThreadPoolExecutor | None = None

    @property
    def robot_time(self) -> int:
        """The robot's clock, as far as this node knows it."""
        return 0

    def offer(self, topic: Topic) -> Publisher:
        return self.create_publisher(*topic)

    def listen(
        self, topic: Topic, callback: Callable[[Any], None], qos: QoSProfile | None = None
    ) -> Subscription:
        return self.create_subscription(topic.type, topic.name, callback, qos or topic.qos)

    def every(self, seconds: float, callback: Callable[[], None]) -> None:
        """Call back by the wall clock, which goes on when the simulation does not."""
        self.create_timer(seconds, callback, clock=Clock(clock_type=ClockType.STEADY_TIME))

    def make_live(self, owner: Any) -> None:
        """Make `owner.settings` the node's parameters, and keep them with the run."""
        announcer = self.offer(topics.PARAMETERS)

        def announce(why: str) -> None:
            announcer.publish(pack(self._section, why, dict(owner.settings), self.robot_time))

        def store() -> None:
            if self._storing:
                self._storing.submit(self._store, owner.settings)

        def change(settings: Settings) -> None:
            owner.settings = settings
            announce("change")
            store()

        def begin_storing(_: object) -> None:
            self._storing = self._storing or ThreadPoolExecutor(1)
            store()

        LiveSettings(self, owner.settings, change)
        announce("start")
        if self.options.out:  # The planner announces the run once the folder is its own.
            self.listen(topics.RUN, begin_storing)

    def wind_down(self) -> None:
        """Begin to end. The node is served until it has `settled`."""

    @property
    def settled(self) -> bool:
        return True

    def close(self) -> None:
        """Leave the robot and the run's files in order. The graph is still up."""
        if self._storing:
            self._storing.shutdown()

    def destroy_node(self) -> None:
        super().destroy_node()
        if self._claim:
            self._claim.close()

    def _store(self, settings: Settings) -> None:
        try:
            store_section(self.options.folder, self._section, settings)
        except (UserError, OSError) as error:
            self.get_logger().error(f"The parameters were not stored with the run: {error}")

    def _run_from_arguments(self) -> tuple[RunOptions, Task]:
        # rclpy would ignore a misspelt key, so the overrides are read here and not declared.
        given = {
            name: parameter.value
            for name, parameter in self._parameter_overrides.items()
            if not name.startswith(ROS_PARAMETERS)
        }
        options = RunOptions.parse({k: given.pop(k) for k in RunOptions.model_fields if k in given})
        if (given.pop("launched", False) or self.shares_arguments) and given:
            own = dict(section_of(resolve(options, {}), self._section))
            if foreign := [name for name in given if name not in own]:
                self.get_logger().info(f"Ignoring parameters of other nodes: {', '.join(foreign)}.")
            given = {name: value for name, value in given.items() if name in own}
        changes = {f"{self._section}.{name}": value for name, value in given.items()}
        return options, build_task(resolve(options, changes))


def _claim(name: str) -> socket.socket:
    """Refuse to be the second node of this name here, which would disturb the first one's run."""
    domain = os.environ.get("ROS_DOMAIN_ID") or "0"
    lock = socket.socket(socket.AF_UNIX)  # An abstract address is freed however a process ends.
    try:
        lock.bind(f"\0hrl_control/{domain}{name}"[:107])
    except OSError:
        lock.close()
        raise UserError(
            f"{name} is already running in ROS domain {domain}; stop it, or use another "
            "namespace or ROS_DOMAIN_ID"
        ) from None
    return lock
