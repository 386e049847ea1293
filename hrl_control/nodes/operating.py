"""Calling a running graph's services from the command line."""

import rclpy
from std_srvs.srv import Trigger

from hrl_control.errors import UserError
from hrl_control.nodes.context import TIMEOUT, visiting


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
