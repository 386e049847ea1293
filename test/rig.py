"""A planner, a skill and the monitor on a misbehaving robot, with no ROS and no real clock."""

from functools import cache
from pathlib import Path

from plant import Plant, is_sound
from support import ROOT

from hrl_control.core.contract import SECOND, Outcome
from hrl_control.preparation.template import reach_task
from hrl_control.runs.assembly import build_task
from hrl_control.runs.history import History
from hrl_control.runs.supervisor import Supervisor
from hrl_control.safety.states import State
from hrl_control.skills.catalogue import build_monitor
from hrl_control.skills.runner import SkillRunner
from hrl_control.tasks.files import anchored, parse_task, read_task, with_changes

ARM, SCARA = ROOT / "urdf/arm.urdf", ROOT / "docs/tutorial/scara.urdf.xacro"
SHORT = {"trials.max_subgoals": 2, "trials.reset": "motion", "trials.successes": 100_000}
INTERFACES = {
    "position": {},
    "velocity": {"robot.command_interface": "velocity", "controller.stiffness": 8},
    "trajectory": {"subgoals.skill": "dmp_executor"},
    "effort": {
        "subgoals": {"grid": {"pivot": [0.6, 1.2]}, "duration": 1.0},
        "robot.limits.pivot.velocity": 1.5,
        "trials.return_time": 2,
        "controller": {"stiffness": 15, "damping": 3, "authority": 1},
        "simulator.mass_scale": 0.3,  # so that its motor can hold it, and its URDF is wrong
    },
}


@cache
def _reach(urdf):
    return anchored(parse_task(reach_task(str(urdf), {}, Path("/task.yaml"))[0]), Path("/"))


def hardware_task(interface, changes=None, urdf=SCARA):
    """Efforts drive the pendulum, which falls unless held. All else has what `hrl new` writes."""
    config = read_task("pendulum") if interface == "effort" else _reach(urdf)
    return build_task(with_changes(config, SHORT | INTERFACES[interface] | (changes or {})))


class Rig:
    def __init__(self, task, kind="stiff"):
        self.task, self.plant, self.runner = (
            task,
            Plant(task, kind),
            SkillRunner(task, on_hardware=True),
        )
        self.supervisor = Supervisor(task, History(), trials=100_000)
        self.monitor = build_monitor(task, self.runner.gate, "robot")
        self.monitor.on_change = self._on_change
        self.now, self.silent, self.plans = 0.0, False, True
        self.commands, self.stops, self.breaches = [], [], []
        self.run(0.3)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.plant.world.close()

    @property
    def trials(self):
        return self.supervisor.history.trials

    def run(self, seconds, until=lambda: False):
        """Return whether the condition came true."""
        for _ in range(round(seconds * self.task.robot.settings.rate)):
            self.tick()
            if until():
                return True
        return False

    def start(self):
        """Return whether it then runs."""
        self.monitor.start()
        assert self.run(5, lambda: self.monitor.state is not State.PROVING)
        return self.monitor.state is State.RUNNING

    def get_moving(self):
        assert self.monitor.state is State.RUNNING or self.start(), self.monitor.reason
        assert self.run(20, lambda: self.plant.speed > 0.15 and self.runner.active)

    def stops_within(self, seconds):
        return self.run(seconds, lambda: self.monitor.state is State.STOPPED)

    def tick(self):
        monitor, seen = self.monitor, self.plant.step()
        self.now += self.task.robot.tick / SECOND
        if not self.silent:
            seen = monitor.read(seen, self.now)
            if monitor.state is State.RUNNING and self.plans:
                self._send(command := self._answer(seen))
                monitor.sent(command)
            monitor.watch(seen)
            if monitor.state is not State.RUNNING or not self.plans:
                self._send(monitor.hold(self.now))
        if monitor.poll(self.now):
            self._send(monitor.hold(self.now))

    def _answer(self, seen):
        while self.monitor.state is State.RUNNING:
            self.runner.accept(self.supervisor.subgoal)
            answer = self.runner.tick(seen) if self.runner.active else self.runner.outcome
            if not isinstance(answer, Outcome):
                return answer
            if self.runner.refusal:
                self.monitor.stop(self.runner.refusal)
            self.supervisor.hear(answer)
        return None

    def _send(self, command):
        if command:
            before = self.commands[-1][2] if self.commands else None
            if not is_sound(self.task.robot, command, before, self.plant.position):
                self.breaches.append((self.now, before, command))
            self.commands.append((self.now, self.monitor.state, command))
            self.plant.command(command)

    def _on_change(self):
        if self.monitor.state is State.STOPPED:
            self.stops.append(self.monitor.reason)
            self.runner.setbacks += 1
        if not self.monitor.state.active:
            self.runner.abort()
