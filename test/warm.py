"""What the fork server does once, so that no node of a test has to."""

from support import learn, task_of

import hrl_control.cli.learning
import hrl_control.nodes.bringup.graph
import hrl_control.nodes.clients.parameters
import hrl_control.nodes.watchdog  # noqa: F401
from hrl_control.bags.decoding import typestore

typestore()
learn(task_of(), 2)
