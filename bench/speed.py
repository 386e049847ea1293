"""A learning tick beside a tick of each bare engine, and how soon the command answers."""

import copy
import itertools
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import mujoco

from bench.tools import SEEDS, header, hrl, row
from hrl_control.runs.assembly import build_task
from hrl_control.runs.direct import run_directly
from hrl_control.runs.history import History
from hrl_control.runs.options import RunOptions
from hrl_control.runs.supervisor import Supervisor
from hrl_control.runs.training import simulate, train
from hrl_control.simulation.bullet.library import pybullet
from hrl_control.skills.runner import SkillRunner
from hrl_control.tasks.files import read_task, with_changes

sys.path.append(str(Path(__file__).parents[1] / "test"))
from urdfs import joint, link, write_urdf


def commands_of(task, trials):
    """Return the command of each tick of a run, and None for each reset."""
    commands = []
    with simulate(task, RunOptions()) as world:
        command, reset = world.command, world.reset
        world.command = lambda *given: (commands.append(given[1]), command(*given))
        world.reset = lambda: (commands.append(None), reset())
        run_directly(Supervisor(task, History(), trials=trials), SkillRunner(task), world)
    return commands


def bare_pybullet(task, commands):
    """Return the seconds for commanding the joints, stepping and reading the sensors.

    A step's time depends on its contacts, so it gets the commands of the learning run.
    """
    robot, simulator, mode = task.robot, task.config.simulator, pybullet.POSITION_CONTROL
    with simulate(task, RunOptions()) as world:
        step = world.simulator.setup.step
        steps = round(1 / robot.settings.rate / step)
        body, client = world.simulator.body, world.simulator.client
        joints = [world.simulator.links[robot.joint(name).child] for name in robot.names]
        gains = [simulator.servo_bandwidth * step] * len(joints)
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
    """It has the same model, and so the same servos, whose speeds it must set."""
    robot, count = task.robot, len(task.robot.names)
    with simulate(task, RunOptions()) as world:
        model, data, simulator = world.simulator.model, world.simulator.data, task.config.simulator
        steps, sensors = round(1 / robot.settings.rate / model.opt.timestep), data.sensordata
        start, began = copy.copy(data), time.perf_counter()
        for target in commands:
            if target is None:
                mujoco.mj_copyData(data, model, start)
                continue
            data.qvel[-count:] = simulator.servo_bandwidth * (target - sensors[:count])
            mujoco.mj_step(model, data, steps)
        return (time.perf_counter() - began) / sum(map(bool, commands))


def learning_tick(task, trials):
    """Return the seconds for each tick of a run, with its planning and its checkpoints."""
    with TemporaryDirectory() as folder:
        summary = train(task, RunOptions(out=folder, trials=trials)).summary()
    return summary["wall_seconds"] / summary["robot_seconds"] / task.robot.settings.rate


def many_joints(folder):
    """Return the reach that `hrl new` writes for five limbs of four joints."""
    parts = {"base": link("base", 5, "0 0 0.5", box="0.1 0.1 1")}
    for limb, place in itertools.product(range(5), range(4)):
        name, parent = f"link_{limb}_{place}", f"link_{limb}_{place - 1}" if place else "base"
        at, axis = (
            "0.1 0 0" if place else f"0.1 0 {0.5 + 0.45 * limb}",
            ("0 0 1", "0 1 0")[place % 2],
        )
        parts[name] = link(name, 0.3, "0.05 0 0", 0.001, box="0.06 0.02 0.02")
        parts[name + " joint"] = joint(f"joint_{limb}_{place}", parent, name, at, axis)
    hrl("new", write_urdf(folder / "limbs.urdf", parts), "--out", folder / "limbs.yaml")
    return folder / "limbs.yaml"


def main():
    header("joints", "engine", "trials", "learning tick µs", "bare tick µs", "ratio")
    engines = {"pybullet": bare_pybullet, "mujoco": bare_mujoco}
    with TemporaryDirectory() as folder:
        for name, engine in itertools.product(("standup", many_joints(Path(folder))), engines):
            changes = {"seed": SEEDS[0], "simulator.engine": engine}
            learning_tick(task := build_task(with_changes(read_task(name), changes)), 3)
            for trials in (15, 150):
                own, bare = (
                    learning_tick(task, trials),
                    engines[engine](task, commands_of(task, trials)),
                )
                times = f"{own * 1e6:.0f}", f"{bare * 1e6:.0f}", f"{own / bare:.2f}"
                row(len(task.robot.names), engine, trials, *times)
    print(f"\nhrl --help: {median(hrl('--help')[1] for _ in range(5)):.2f} s")
