"""A run on "hardware", as separate processes with the default time-outs, and faults for it."""

import resource
import signal
import time
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import numpy as np
import rclpy
from live_robot import live_robot
from ros_support import node_process, probing
from std_srvs.srv import Trigger
from support import trials_of

from hrl_control.core.checkpoints import Checkpoints
from hrl_control.nodes.io import topics
from hrl_control.tasks.files import to_yaml

NODES = ["skill", "planner", "watchdog", "recorder"]
OF_THE_ROBOT = [
    *("block", "block one", "deactivate", "freeze", "delay", "hit", "wrench", "push"),
    *("second publisher", "second commander", "action"),
    *("drop", "nan", "burst", "reorder", "clock forwards", "clock backwards"),
]
OF_A_NODE = [
    *(f"{what} {node}" for what in ("kill", "suspend") for node in NODES),
    *("full_disk skill", "full_disk planner"),
]
FAULTS = [*OF_THE_ROBOT, "pause blocked", *OF_A_NODE]
HARMLESS = ("reorder", "kill recorder", "suspend recorder")


class Response(NamedTuple):
    """The times count from the fault, and are None if the robot got no stop command."""

    fault: str
    command: float | None
    rest: float
    reason: str


@contextmanager
def hardware_run(folder, task, kind="stiff"):
    (path := folder / "task.yaml").write_text(to_yaml(task.config))
    with probing() as probe, live_robot(path, kind) as robot, ExitStack() as stack:
        run = Run(probe, robot, stack, task, path)
        try:
            yield run
        finally:  # All are told to end before any is waited for.
            for node in run.nodes.values():
                node.send_signal(signal.SIGINT)


class Run:
    def __init__(self, probe, robot, stack, task, path):
        self.probe, self.robot, self.stack, self.task, self.path = probe, robot, stack, task, path
        self.folder, self.nodes = path.with_name("run"), {}
        self._start = probe.create_client(Trigger, "hrl/start")
        self.events, self._states = probe.collect(topics.SAFETY), probe.collect(topics.STATE)
        self._old = {
            probe.create_publisher(*topic): probe.collect(topic)
            for topic in (topics.SUBGOAL, topics.OUTCOME)
        }
        for node in NODES:
            self.launch(node, resume=False)

    def launch(self, node, resume=True):
        name = self.task.config.skill if node == "skill" else node
        options = {"task": self.path, "out": self.folder, "resume": resume, "hardware": "robot"}
        self.nodes[node] = self.stack.enter_context(node_process(name, **options))

    @property
    def state(self):
        return self._states[-1].data if self._states else ""

    @property
    def reasons(self):
        return [event.status[0].message for event in self.events]

    def wait(self, seconds):
        end = time.monotonic() + seconds
        self.probe.until(lambda: time.monotonic() > end)

    def refusal(self):
        reply = self.probe.call(Trigger, "hrl/start")
        return "" if reply.success else reply.message

    def operate_until(self, condition):
        """Press start again and again, as a patient operator would."""
        end = time.monotonic() + 90
        while not condition():
            assert time.monotonic() < end, f"the run does not go on: {self.refusal()}"
            request, again = self._start.call_async(Trigger.Request()), time.monotonic() + 0.2
            while time.monotonic() < again and not condition():
                rclpy.spin_once(self.probe, timeout_sec=0.01)
            self._start.remove_pending_request(request)

    def get_moving(self):
        self.operate_until(lambda: self.state == "running" and self.robot.get("driven"))

    def finish_a_trial(self):
        done = len(trials_of(self.folder))
        self.operate_until(lambda: len(trials_of(self.folder)) > done)

    def await_rest(self):
        self.wait(0.1)
        self.probe.until(lambda: time.monotonic() - self.robot.get("moved_at") > 0.3)

    def await_stop(self):
        self.probe.until(lambda: self.state != "running")

    def inject(self, fault, random):
        """Inject one fault at a random moment of a movement, check the response, and mend it."""
        self.get_moving()
        self.wait(random.uniform(0, 0.6))
        self.get_moving()
        before, events = trials_of(self.folder), len(self.events)
        what, _, node = fault.partition(" ")
        try:
            self.robot.call("spoil", fault)
            mend = self._spoilt(fault) if fault in OF_THE_ROBOT else getattr(self, f"_{what}")(node)
            began, stopped, moved = self.robot.get("fault_at", "stop_at", "moved_at")
            self.robot.call("mend")
            if mend:
                mend()
            if fault not in HARMLESS:  # Nothing moves again until the operator says so.
                self.await_stop()
                self.wait(0.4) if self._coasts(fault) else self.await_rest()
                assert self.state != "running"
            assert trials_of(self.folder)[: len(before)] == before, "a finished trial was lost"
            self.check()
        except AssertionError as error:
            raise AssertionError(f"after the fault '{fault}': {error}") from error
        reason = next(iter(self.reasons[events:]), "")
        return Response(fault, stopped and stopped - began, max(moved - began, 0), reason)

    def check(self):
        """Every command so far was within the limits, and the checkpoints can be read."""
        assert not (breaches := self.robot.call("new_breaches")), breaches[:3]
        checkpoints = Checkpoints(self.folder)
        for learner in ("planner", self.task.config.skill):
            for array in checkpoints.load(learner, checkpoints.latest()).values():
                assert array.dtype != float or not np.isnan(array).any()

    def _spoilt(self, fault):
        if fault == "reorder":  # Old sub-goals and outcomes turn up too.
            for publisher, heard in self._old.items():
                for message in heard[-3:]:
                    publisher.publish(message)
            self.wait(0.5)
            return
        self.await_stop()
        if fault != "push" and not self._coasts(fault):  # No command stops one that is pushed.
            self.await_rest()
        self.wait(0.05)

    def _coasts(self, fault):
        """Late efforts leave the braking to friction, and the pendulum has next to none."""
        return (fault, self.robot.get("plant.interface")) == ("delay", "effort")

    def _pause(self, _):
        self.robot.call("spoil", "block")
        self.wait(0.1)
        assert self.probe.call(Trigger, "hrl/pause").success
        self.wait(0.4)
        return self._stays(self.robot.get("plant.position"))

    def _stays(self, position):
        def check():
            self.wait(0.5)
            moved = np.abs(self.robot.get("plant.position") - position) / self.task.robot.levers
            assert moved.max() < 0.1, "it moved when it was freed"

        return check

    def _kill(self, node):
        self.nodes[node].kill()
        self.wait(0.3) if node == "recorder" else self.await_rest()
        self.nodes[node].wait()
        return lambda: self.launch(node)

    def _suspend(self, node):
        self.nodes[node].send_signal(signal.SIGSTOP)
        self.wait(0.5)
        if node != "recorder":
            self.await_rest()
        return lambda: self.nodes[node].send_signal(signal.SIGCONT)

    def _full_disk(self, node):
        resource.prlimit(self.nodes[node].pid, resource.RLIMIT_FSIZE, (100, 100))
        self.operate_until(lambda: self.nodes[node].poll() is not None)
        assert self.nodes[node].returncode == 2
        if node != "skill":  # The operator may just have pressed start again.
            self.probe.call(Trigger, "hrl/pause")
        self.await_rest()
        return lambda: self.launch(node)
