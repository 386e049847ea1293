"""The pursuit and the monitor that a task asks for."""

from hrl_control.contract import ImuReading, Observation, Phase, SubGoal
from hrl_control.runs.checkpoints import Checkpoints
from hrl_control.runs.driving import Driving
from hrl_control.runs.executing import Executing
from hrl_control.runs.pursuit import Pursuit
from hrl_control.runs.servoing import Servoing
from hrl_control.safety.gate import Gate
from hrl_control.safety.monitor import Monitor
from hrl_control.tasks.courier import Courier
from hrl_control.tasks.posture import PostureTask
from hrl_control.tasks.task import Task
from hrl_control.tasks.topics import interface_of


def build_pursuit(task: Task, checkpoints: Checkpoints | None = None) -> Pursuit:
    if isinstance(task, Courier):
        return Driving(task, checkpoints)
    if task.config.skill == "controller" and isinstance(task, PostureTask):
        return Servoing(task, checkpoints)
    return Executing(task, checkpoints)


def build_monitor(task: Task, gate: Gate, hardware: str) -> Monitor:
    """In the built-in simulator a collision is a lesson, and no effort moves mock hardware."""
    config, interface = task.config, interface_of(task.config)
    wary = hardware != "simulator" and (hardware, interface) != ("mock", "effort")
    gains = config.controller.stiffness, config.controller.damping
    return Monitor(gate, interface, config.safety, gains, wary=wary)


def warm_up(task: Task) -> None:
    """Pursue a sub-goal in thought, so that no compiling stalls the robot later."""
    if isinstance(task, Courier):  # Nothing of it is compiled.
        return
    robot, pursuit, upright = task.robot, build_pursuit(task), (0.0, 0.0, 0.0, 1.0)
    start, still = tuple(robot.start.tolist()), (0.0,) * len(robot.names)
    imu = ImuReading(upright, (0.0,) * 3, (0.0,) * 3)
    place = (*thing.places[0], *upright) if (thing := task.config.scene.object) else None
    pursuit.accept(SubGoal(1, 1, Phase.START, -1, start))
    pursuit.accept(SubGoal(2, 1, Phase.PURSUE, 0, task.targets[0]))
    for tick in range(2):
        pursuit.tick(Observation(tick * robot.tick, start, still, imu, place))
