"""From a joint state to its command over DDS at 500 Hz, beside a bare rclpy echo."""

import math
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from bench.tools import BIN, STANDUP_SEEDS, header, row
from hrl_control import read_tables
from hrl_control.nodes.bringup.context import ros
from hrl_control.nodes.bringup.network import LOCAL_ONLY
from hrl_control.nodes.bringup.priority import set_priority
from hrl_control.nodes.process import spin, started
from hrl_control.nodes.simulator import SimulatorNode
from hrl_control.runs.assembly import build_task
from hrl_control.runs.options import RunOptions
from hrl_control.tasks.files import read_task, to_yaml, with_changes

HEADER = "answered by", "s", "median µs", "99 % µs", "after the next tick", "never"
ECHO = """
import rclpy
from rclpy.experimental import EventsExecutor
from rclpy.qos import qos_profile_sensor_data as latest
from rclpy.signals import SignalHandlerOptions
from sensor_msgs.msg import JointState
from std_msgs.msg import Float64MultiArray as Command

rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
node, executor = rclpy.create_node("echo"), EventsExecutor()
out, command = node.create_publisher(Command, "forward_position_controller/commands", 10), Command()
command.data = [0.0, 0.0]
node.create_subscription(JointState, "joint_states", lambda _: out.publish(command), latest)
executor.add_node(node)
while True:
    executor.spin_once(1.0)
"""


class Timed(SimulatorNode):
    """Notes for each tick, from the first command on, how long its command took."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.waits, self.began, self.commands = [], math.inf, 0

    def _step(self):
        super()._step()
        if self.began < math.inf:
            self.waits.append(math.inf)

    def _publish(self):
        self._sent = time.perf_counter()
        super()._publish()

    def _on_command(self, *arguments):
        now = time.perf_counter()
        self.began = min(self.began, now)
        if self.waits:
            self.commands += 1
            self.waits[-1] = min(self.waits[-1], now - self._sent)
        super()._on_command(*arguments)


def measure(name, task, commands, seconds):
    children = [subprocess.Popen(each, stderr=subprocess.DEVNULL) for each in commands]
    try:
        with ros(), started([partial(Timed, (RunOptions(realtime=True), task))]) as (robot,):
            set_priority(50)  # as controller_manager does
            spin([robot], lambda: time.perf_counter() > robot.began + seconds)
    finally:
        for child in children:
            child.terminate()
        for child in children:
            child.wait()
    waits = np.array(robot.waits)
    late, missed = np.mean(waits == math.inf), max(1 - robot.commands / len(waits), 0)
    middle, high = 1e6 * np.quantile(waits[waits < math.inf], [0.5, 0.99])
    row(
        name, seconds, f"{middle:.0f}", f"{high:.0f}", *(f"{share:.2%}" for share in (late, missed))
    )


def main(seconds=600):
    os.environ.update(LOCAL_ONLY, ROS_DOMAIN_ID="96")
    config = with_changes(read_task("standup"), {"robot.rate": 500, "seed": STANDUP_SEEDS[0]})
    header(*HEADER)
    with TemporaryDirectory() as folder:
        (path := Path(folder) / "task.yaml").write_text(to_yaml(config))
        task, echo = build_task(config), [[sys.executable, "-c", ECHO]]

        def nodes(out, *names):
            values = f"task:={path}", f"out:={out}", "realtime:=true", "trials:=100000"
            arguments = ["--ros-args", *(word for value in values for word in ("-p", value))]
            return [[BIN / f"hrl_{name}", *arguments] for name in ("planner", "controller", *names)]

        measure("a bare echo", task, echo, min(seconds, 30))
        measure("the learning controller", task, nodes(f"{folder}/a"), seconds)
        measure("with the recorder", task, nodes(f"{folder}/b", "recorder"), min(seconds, 30))
        measure("a bare echo again", task, echo, min(seconds, 30))
        times = {row["time"] for row in read_tables(f"{folder}/b", "joints")["joints"]}
        print(f"\nThe bag has {len(times)} of {round(max(times) * 500) + 1} joint states.")
