"""What the monitor adds to the time from a joint state to its command, beside a bare rclpy echo."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.faults import ARM, hardware_task
from bench.latency import ECHO, HEADER, measure
from bench.tools import BIN, SEEDS, header
from hrl_control.nodes.bringup.network import LOCAL_ONLY
from hrl_control.tasks.files import to_yaml

CONTROLLER = "from hrl_control.nodes.process import controller; controller()"
URGENT = "from hrl_control.nodes.bringup.priority import *; set_priority(SKILL)"
UNWATCHED = """
from hrl_control.safety.monitor import Monitor
from hrl_control.safety.states import State

def unless_running(method, instead=lambda *_: None):
    return lambda self, *a: instead(*a) if self.state is State.RUNNING else method(self, *a)

def heard(self, observation, now):
    self.liveness.hear("robot", now)
    return observation

Monitor.watch, Monitor.sent = unless_running(Monitor.watch), unless_running(Monitor.sent)
Monitor.read = heard
"""


def main(seconds=30, rounds=2):
    os.environ.update(LOCAL_ONLY, ROS_DOMAIN_ID="96")
    task = hardware_task("position", {"seed": SEEDS[0]}, ARM)
    echo = ECHO.replace("[0.0, 0.0]", str(task.robot.start.tolist()))
    header(*HEADER)
    with TemporaryDirectory() as folder:
        (path := Path(folder) / "task.yaml").write_text(to_yaml(task.config))
        for number in range(rounds):
            measure("a bare echo", task, [[sys.executable, "-c", URGENT + echo]], seconds)
            for name, patch in (("without the monitor", UNWATCHED), ("with it", "")):
                values = f"task:={path}", f"out:={folder}/{number}{name[-2:]}", "hardware:=mock"
                arguments = ["--ros-args", *(word for value in values for word in ("-p", value))]
                nodes = [[BIN / f"hrl_{node}"] for node in ("planner", "watchdog")]
                nodes.append([sys.executable, "-c", f"{patch}\n{CONTROLLER}"])
                measure(name, task, [each + arguments for each in nodes], seconds)
