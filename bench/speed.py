"""A learning tick beside a tick of each bare engine, and how soon the command answers."""

import copy
import time
from statistics import median
from tempfile import TemporaryDirectory

import mujoco

from bench.tools import SEEDS, header, hrl, row
from hrl_control.runs.direct import run_directly
from hrl_control.runs.history import History
from hrl_control.runs.options import RunOptions
from hrl_control.runs.supervisor import Supervisor
from hrl_control.runs.training import simulate, train
from hrl_control.simulation.bullet.library import pybullet
from hrl_control.skills.catalogue import build_skill
from hrl_control.tasks.catalogue import build_task
from hrl_control.tasks.files import read_task, with_changes


def commands_of(task, trials):
    """Return the command of each tick of a run, and None for each reset."""
    commands = []
    with simulate(task, RunOptions()) as world:
        command, reset = world.command, world.reset
        world.command = lambda *given: (commands.append(given[1]), command(*given))
        world.reset = lambda: (commands.append(None), reset())
        run_directly(Supervisor(task, History(), trials=trials), build_skill(task), world)
    return commands


def bare_pybullet(task, commands):
    """Return the seconds for commanding the joints, stepping and reading the sensors.

    A step's time depends on its contacts, so it gets the commands of the learning run.
    """
    robot, simulator, mode = task.robot, task.config.simulator, pybullet.POSITION_CONTROL
    steps = round(1 / robot.settings.rate / simulator.time_step)
    with simulate(task, RunOptions()) as world:
        body, client = world.simulator.body, world.simulator.client
        joints = [world.simulator.links[robot.joint(name).child] for name in robot.names]
        gains = [simulator.servo_bandwidth * simulator.time_step] * len(joints)
        drive = {"forces": robot.max_effort.tolist(), "positionGains": gains}
        start, began = pybullet.saveState(client), time.perf_counter()
        for target in commands:
            if target is None:
                pybullet.restoreState(start, physicsClientId=client)
                continue
            pybullet.setJointMotorControlArray(
                body, joints, mode, targetPositions=target, **drive, physicsClientId=client
            )
            for _ in range(steps):
                pybullet.stepSimulation(client)
            pybullet.getJointStates(body, joints, client)
            pybullet.getLinkState(body, joints[0], True, True, client)
        return (time.perf_counter() - began) / sum(map(bool, commands))


def bare_mujoco(task, commands):
    steps = round(1 / task.robot.settings.rate / task.config.simulator.time_step)
    with simulate(task, RunOptions()) as world:
        model, data = world.simulator.model, world.simulator.data
        start, began = copy.copy(data), time.perf_counter()
        for target in commands:
            if target is None:
                mujoco.mj_copyData(data, model, start)
                continue
            data.ctrl = target
            mujoco.mj_step(model, data, steps)
            data.sensordata.tolist()
        return (time.perf_counter() - began) / sum(map(bool, commands))


def learning_tick(task, trials):
    """Return the seconds for each tick of a run, with its planning and its checkpoints."""
    with TemporaryDirectory() as folder:
        summary = train(task, RunOptions(out=folder, trials=trials)).summary()
    return summary["wall_seconds"] / summary["robot_seconds"] / task.robot.settings.rate


def main():
    header("engine", "trials", "learning tick µs", "bare tick µs", "ratio")
    for engine, bare_tick in (("pybullet", bare_pybullet), ("mujoco", bare_mujoco)):
        changes = {"seed": SEEDS[0], "simulator.engine": engine}
        learning_tick(task := build_task(with_changes(read_task("standup"), changes)), 3)
        for trials in (15, 150):
            own, bare = learning_tick(task, trials), bare_tick(task, commands_of(task, trials))
            row(engine, trials, f"{own * 1e6:.0f}", f"{bare * 1e6:.0f}", f"{own / bare:.2f}")
    print(f"\nhrl --help: {median(hrl('--help')[1] for _ in range(5)):.2f} s")
