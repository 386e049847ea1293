"""The pursuit and the monitor that a task asks for."""

from hrl_control.core.checkpoints import Checkpoints
from hrl_control.core.contract import ImuReading, Observation, Phase, SubGoal
from hrl_control.safety.gate import Gate
from hrl_control.safety.monitor import Monitor
from hrl_control.skills.actor_critic import ActorCriticSkill
from hrl_control.skills.dmp import DmpSkill
from hrl_control.skills.drive import DriveSkill
from hrl_control.skills.skill import Skill
from hrl_control.tasks.courier import Courier
from hrl_control.tasks.posture import PostureTask
from hrl_control.tasks.task import Task
from hrl_control.tasks.topics import interface_of


def build_skill(task: Task, checkpoints: Checkpoints | None = None) -> Skill:
    if isinstance(task, Courier):
        return DriveSkill(task, checkpoints)
    if task.config.skill == "controller" and isinstance(task, PostureTask):
        return ActorCriticSkill(task, checkpoints)
    return DmpSkill(task, checkpoints)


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
    robot, skill, upright = task.robot, build_skill(task), (0.0, 0.0, 0.0, 1.0)
    start, still = tuple(robot.start.tolist()), (0.0,) * len(robot.names)
    imu = ImuReading(upright, (0.0,) * 3, (0.0,) * 3)
    place = (*thing.places[0], *upright) if (thing := task.config.scene.object) else None
    skill.accept(SubGoal(1, 1, Phase.START, -1, start))
    skill.accept(SubGoal(2, 1, Phase.PURSUE, 0, task.targets[0]))
    for tick in range(2):
        skill.tick(Observation(tick * robot.tick, start, still, imu, place))
