"""A run on "hardware", as separate processes, and the faults to inject into it.

The robot is a real-time simulator whose joint states pass through the probe, which can spoil them.
"""

import math
import resource
import signal
import time
from collections import deque
from contextlib import ExitStack, contextmanager

import numpy as np
import rclpy
from ros_support import node_process, probing
from std_srvs.srv import Trigger
from support import ROOT, task_of, trials_of

from hrl_control.cdr import nanoseconds
from hrl_control.nodes import topics
from hrl_control.nodes.commanding import label_of
from hrl_control.nodes.messages import to_stamp
from hrl_control.nodes.trajectories import unpack_trajectory
from hrl_control.preparation.template import reach_task
from hrl_control.runs.checkpoints import Checkpoints
from hrl_control.tasks.files import to_yaml

NODES = ["skill", "planner", "watchdog", "recorder", "simulator"]
FAULTS = [
    *(f"{what} {node}" for what in ("kill", "freeze") for node in NODES),
    *("drop", "delay", "reorder", "nan", "clock forwards", "clock backwards"),
    *("full_disk skill", "full_disk planner"),
]
SHORT = {"trials.max_subgoals": 2, "trials.reset": "motion", "trials.successes": 1000}
INTERFACES = {
    "position": {},
    "velocity": {"robot.command_interface": "velocity", "controller.stiffness": 8},
    "trajectory": {"subgoals.skill": "dmp_executor"},
    "effort": {"subgoals.duration": 0.6, "controller.stiffness": 30, "controller.damping": 5},
}


@contextmanager
def hardware_run(folder, interface, changes=None):
    """The effort interface has the pendulum, which falls unless held. The others have an arm."""
    source, path = "pendulum", folder / "task.yaml"
    if interface != "effort":
        source = folder / "new.yaml"
        source.write_text(reach_task(str(ROOT / "docs/tutorial/scara.urdf.xacro"), {}, source)[0])
    task = task_of(source, SHORT | INTERFACES[interface] | (changes or {}))
    path.write_text(to_yaml(task.config))
    with probing() as probe, ExitStack() as stack:
        run = Run(probe, stack, task, path)
        try:
            yield run
        finally:  # All are told to end before any is waited for.
            for node in run.nodes.values():
                node.send_signal(signal.SIGINT)


class Run:
    def __init__(self, probe, stack, task, path):
        self.probe, self.stack, self.task, self.path = probe, stack, task, path
        self.folder, self.topics = path.with_name("run"), topics.RobotTopics(task.config)
        self.state, self.spoil, self.offset = None, None, 0
        self.commands, self.latencies, self.nodes = [], [], {}
        self._held, self._relay = deque(), probe.create_publisher(*self.topics.joint_states)
        self._start = probe.create_client(Trigger, "hrl/start")
        probe.create_subscription(self.topics.joint_states.type, "true_states", self._on_state, 10)
        commands = self.topics.commands
        probe.create_subscription(commands.type, commands.name, self._on_command, commands.qos)
        self.events = probe.collect(topics.SAFETY)
        self._old = {
            probe.create_publisher(*topic): probe.collect(topic)
            for topic in (topics.SUBGOAL, topics.OUTCOME)
        }
        for node in NODES:
            self.launch(node, resume=False)

    def launch(self, node, resume=True):
        if node == "simulator":
            made = node_process(node, "joint_states:=true_states", task=self.path, realtime=True)
        else:
            name = self.task.config.skill if node == "skill" else node
            options = {"task": self.path, "out": self.folder, "resume": resume, "hardware": "robot"}
            made = node_process(name, **options)
        self.nodes[node] = self.stack.enter_context(made)

    @property
    def speed(self):
        """As a share of the limit, for the fastest joint."""
        return (
            np.max(np.abs(self.state.velocity) / self.task.robot.max_velocity) if self.state else 0
        )

    def wait(self, seconds):
        end = time.monotonic() + seconds
        self.probe.until(lambda: time.monotonic() > end)

    def operate_until(self, condition):
        """Press start again and again, as a patient operator would."""
        end = time.monotonic() + 90
        while not condition():
            assert time.monotonic() < end, "the run does not go on"
            request, again = self._start.call_async(Trigger.Request()), time.monotonic() + 0.2
            while time.monotonic() < again and not condition():
                rclpy.spin_once(self.probe, timeout_sec=0.01)
            self._start.remove_pending_request(request)

    def get_moving(self):
        count = len(self.commands)

        def driven():
            labels = (label_of(command) for _, command in self.commands[count:][-1:])
            return self.speed > 0.03 and self.task.config.skill in labels

        self.operate_until(driven)

    def finish_a_trial(self):
        done = len(trials_of(self.folder))
        self.operate_until(lambda: len(trials_of(self.folder)) > done)

    def await_rest(self, seconds=20):
        """Fail unless the robot comes to rest, and stays so."""
        moved = began = time.monotonic()
        trace = []
        while time.monotonic() - moved < 0.4:
            assert moved - began < seconds, f"the robot did not stop: {np.round(trace[::200], 2)}"
            self.wait(0.02)
            trace.append(self.state.position)
            moved = time.monotonic() if self.speed > 0.01 else moved

    def inject(self, fault, random):
        """Inject one fault at a random moment, check the response, and mend it."""
        self.get_moving()
        self.wait(random.uniform(0, 1))
        self.get_moving()
        what, _, which = fault.partition(" ")
        before = trials_of(self.folder)
        try:
            getattr(self, f"_{what}")(which, random)
        except AssertionError as error:
            raise AssertionError(f"after the fault '{fault}': {error}") from error
        self.get_moving()
        assert trials_of(self.folder)[: len(before)] == before, "a finished trial was lost"
        self.check()

    def check(self):
        """Every command so far was within the limits, and the checkpoints can be read."""
        robot, sent = self.task.robot, [command for _, command in self.commands]
        if self.task.config.skill == "dmp_executor":
            for message in sent:
                positions, velocities = unpack_trajectory(message, robot.names, 0).states
                assert ((robot.lower <= positions) & (positions <= robot.upper)).all()
                assert (np.abs(velocities) <= robot.max_velocity * 1.001).all()
        elif robot.settings.command_interface == "position":
            values = np.array([message.data for message in sent])
            assert ((robot.lower <= values) & (values <= robot.upper)).all()
            steps = np.abs(np.diff(values, axis=0)) * robot.settings.rate
            own = np.array([label_of(message) == "controller" for message in sent])
            assert (steps[own[1:] & own[:-1]] <= robot.max_velocity * 1.001).all()
        else:
            most = getattr(robot, f"max_{robot.settings.command_interface}")
            assert (np.abs([message.data for message in sent]) <= most).all()
        checkpoints = Checkpoints(self.folder)
        for learner in ("planner", self.task.config.skill):
            for array in checkpoints.load(learner, checkpoints.latest()).values():
                assert array.dtype != float or not np.isnan(array).any()

    def _kill(self, node, _):
        began, count = time.monotonic(), len(self.commands)
        self.nodes[node].kill()

        def stops():
            return [at for at, each in self.commands[count:] if label_of(each) == "watchdog stop"]

        # A trajectory that has run out needs no stop.
        if node == "skill" and not self._runs_out(2 * self.task.config.safety.timeout):
            self.latencies.append(self.probe.until(stops)[0] - began)
        self._expect_stop(node)
        self.nodes[node].wait()
        self.launch(node)

    def _runs_out(self, within):
        """Whether the command in force is a trajectory that ends within so many seconds."""
        by = time.time() + within
        self.wait(0.1)  # for a last one that is still on its way
        points = getattr(self.commands[-1][1], "points", None)
        stopped = label_of(self.commands[-1][1]) == "watchdog stop"
        return (
            points
            and not stopped
            and self._sent + nanoseconds(points[-1].time_from_start) / 1e9 < by
        )

    def _freeze(self, node, _):
        self.nodes[node].send_signal(signal.SIGSTOP)
        self._expect_stop(node)
        self.nodes[node].send_signal(signal.SIGCONT)
        if node in ("skill", "simulator"):  # It stays stopped until the operator says otherwise.
            self.await_rest()

    def _full_disk(self, node, _):
        resource.prlimit(self.nodes[node].pid, resource.RLIMIT_FSIZE, (100, 100))
        self.operate_until(lambda: self.nodes[node].poll() is not None)
        assert self.nodes[node].returncode == 2
        self.await_rest()
        self.launch(node)

    def _drop(self, _, random):
        self._spoil_until_stopped(lambda _: [])

    def _nan(self, _, random):
        def spoil(message):
            message.position[0] = message.velocity[0] = math.nan
            return [message]

        for publisher, heard in self._old.items():
            for message in heard[-1:]:
                message.status[0].values[-1].value = "nan"
                publisher.publish(message)
        self._spoil_until_stopped(spoil)

    def _delay(self, _, random):
        """Joint states stall and then come in a burst, and old sub-goals and outcomes turn up."""
        self._spoil_for(random.uniform(0.02, 0.4), lambda message: self._held.append(message) or [])
        for publisher, heard in self._old.items():
            for number in random.integers(len(heard), size=3) if heard else ():
                publisher.publish(heard[number])

    def _reorder(self, _, random):
        def spoil(message):
            self._held.insert(random.integers(len(self._held) + 1), message)
            return [self._held.pop()] if len(self._held) > 2 else []

        self._spoil_for(0.5, spoil)

    def _clock(self, direction, random):
        self.offset += round(random.uniform(1, 100) * 1e9) * (1 if direction == "forwards" else -1)
        self.await_rest()

    def _expect_stop(self, node):
        if node in ("recorder", "simulator"):  # The robot needs no recorder, and is the simulator.
            count = len(self.commands)
            self.wait(1)
            stopping = [label_of(command).endswith("stop") for _, command in self.commands[count:]]
            assert node == "recorder" or stopping[-1]
        else:
            self.await_rest()

    def _spoil_until_stopped(self, spoil):
        """An effort cannot hold blindly, so there it is enough that none is left in force."""
        self.spoil = spoil
        if self.task.robot.settings.command_interface == "effort":
            self.probe.until(lambda: not any(self.commands[-1][1].data))
        else:
            self.await_rest()
        self.spoil = None

    def _spoil_for(self, seconds, spoil):
        self.spoil = spoil
        self.wait(seconds)
        self.spoil = None

    def _on_state(self, message):
        self.state = type(message)(position=message.position[:], velocity=message.velocity[:])
        message.header.stamp = to_stamp(nanoseconds(message.header.stamp) + 10**13 + self.offset)
        late = [] if self.spoil else [self._held.popleft() for _ in range(len(self._held))]
        for each in self.spoil(message) if self.spoil else [*late, message]:
            self._relay.publish(each)

    def _on_command(self, message, info):
        self._sent = info["source_timestamp"] / 1e9  # On a busy machine, the probe lags.
        self.commands.append((time.monotonic(), message))
