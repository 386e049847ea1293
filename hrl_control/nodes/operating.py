"""Looking at a running graph, and calling its services, from the command line."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

import rclpy
from rclpy.node import Node
from std_srvs.srv import Trigger

from hrl_control.errors import UserError
from hrl_control.nodes.inspection import Inspection
from hrl_control.nodes.process import ros
from hrl_control.nodes.senses import Senses
from hrl_control.tasks.task import Task

TIMEOUT = 5.0  # s
DISCOVERY = 4.5  # s. If its first announcements are missed, Fast DDS sends the next after 3 s.


@contextmanager
def visiting(namespace: str = "") -> Iterator[Node]:
    with ros():
        node = Node(f"hrl_{os.getpid()}", namespace=namespace, start_parameter_services=False)
        try:
            yield node
        finally:
            node.destroy_node()


def call(service: str, namespace: str) -> str:
    with visiting(namespace) as node:
        client, name = node.create_client(Trigger, service), node.resolve_service_name(service)
        if not client.wait_for_service(TIMEOUT):
            raise UserError(f"nothing serves {name}; are ROS_DOMAIN_ID and --namespace the run's?")
        for _ in range(round(TIMEOUT)):  # A reply is lost if the server has not yet seen us.
            future = client.call_async(Trigger.Request())
            rclpy.spin_until_future_complete(node, future, timeout_sec=1)
            if reply := future.result():
                if not reply.success:
                    raise UserError(f"{name} refused: {reply.message}")
                return reply.message
    raise UserError(f"{name} did not answer within {TIMEOUT:g} s")


def graph_problems(task: Task, namespace: str) -> list[str] | None:
    """Return what would keep the task from starting, or None if no robot is running."""
    with visiting(namespace) as node:
        inspection = Inspection(node, task, Senses(node, task))
        node.create_timer(0.25, inspection.ask)
        end = time.monotonic() + DISCOVERY
        while time.monotonic() < end + TIMEOUT * inspection.unanswered:
            rclpy.spin_once(node, timeout_sec=0.1)
        running = any(
            "sensor_msgs/msg/JointState" in types and node.count_publishers(name)
            for name, types in node.get_topic_names_and_types()
        )
        return inspection.problems() if running else None
