"""Calling a running graph's services from the command line."""

import rclpy
from std_srvs.srv import Trigger

from hrl_control.core.errors import UserError
from hrl_control.nodes.bringup.context import TIMEOUT, visiting


def call(service: str, namespace: str) -> str:
    with visiting(namespace) as node:
        client, name = node.create_client(Trigger, service), node.resolve_service_name(service)
        if not client.wait_for_service(TIMEOUT):
            raise UserError(f"nothing serves {name}; are ROS_DOMAIN_ID and --namespace the run's?")
        futures = []
        for _ in range(round(2 * TIMEOUT)):  # A reply is lost if the server has not yet seen us.
            futures.append(client.call_async(Trigger.Request()))
            rclpy.spin_until_future_complete(node, futures[-1], timeout_sec=1)
            for reply in filter(None, (future.result() for future in futures)):
                if not reply.success:
                    raise UserError(f"{name} refused: {reply.message}")
                return reply.message
    raise UserError(f"{name} did not answer within {2 * TIMEOUT:g} s")
