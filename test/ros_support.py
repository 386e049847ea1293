"""Real nodes in separate processes, and a node to watch them with."""

import signal
from contextlib import ExitStack, contextmanager

import rclpy
from processes import process
from rclpy.node import Node
from rosbags.highlevel import AnyReader
from support import wait_until

from hrl_control.nodes.bringup.context import ros
from hrl_control.nodes.io.topics import RobotTopics
from hrl_control.tasks.files import read_task

ROBOT = RobotTopics(read_task("standup"))


def node_process(name, *remappings, **parameters):
    pairs = [("-p", f"{key}:={value}") for key, value in parameters.items()]
    pairs += [("-r", each) for each in remappings]
    return process(f"hrl_{name}", "--ros-args", *(word for pair in pairs for word in pair))


@contextmanager
def node_processes(names, **parameters):
    with ExitStack() as stack:
        nodes = {name: stack.enter_context(node_process(name, **parameters)) for name in names}
        for node in nodes.values():  # All are told to end before any is waited for.
            stack.callback(node.send_signal, signal.SIGINT)
        yield nodes


class Probe(Node):
    def __init__(self):
        super().__init__("probe")

    def collect(self, topic):
        messages = []
        self.create_subscription(topic.type, topic.name, messages.append, topic.qos)
        return messages

    def matched_publisher(self, topic):
        publisher = self.create_publisher(*topic)
        self.until(publisher.get_subscription_count)
        return publisher

    def until(self, condition):
        return wait_until(condition, meanwhile=lambda: rclpy.spin_once(self, timeout_sec=0.02))

    def call(self, service, name, **request):
        client = self.create_client(service, name)
        self.until(client.service_is_ready)
        future = client.call_async(service.Request(**request))
        self.until(future.done)
        self.destroy_client(client)
        return future.result()


@contextmanager
def probing():
    with ros():
        probe = Probe()
        try:
            yield probe
        finally:
            probe.destroy_node()


def read_bag(bag, *, killed=False):
    """Return each topic's times and messages, by a library that did not write them.

    A recorder may be `killed` after it has written messages, and before it has counted them.
    """
    topics = {}
    with AnyReader([bag]) as reader:
        for connection, time, data in reader.messages():
            message = reader.deserialize(data, connection.msgtype)
            topics.setdefault(connection.topic, []).append((time, message))
        uncounted = sum(map(len, topics.values())) - reader.message_count
    assert uncounted >= 0 if killed else uncounted == 0
    return topics
