"""What the fork server does once, so that no node of a test has to."""

from support import learn, task_of

import hrl_control.cli.learning
import hrl_control.nodes.graph
import hrl_control.nodes.tuning
import hrl_control.nodes.watchdog  # noqa: F401
from hrl_control.runs.decoding import typestore

typestore()
learn(task_of(), 2)
