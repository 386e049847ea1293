"""Running planner, skill and simulation in one process, without ROS."""

from collections.abc import Callable

from hrl_control.contract import Outcome, Phase
from hrl_control.robots.world import World
from hrl_control.runs.pursuit import Pursuit
from hrl_control.runs.supervisor import Supervisor


def run_directly(
    supervisor: Supervisor,
    pursuit: Pursuit,
    world: World,
    *,
    stop: Callable[[], bool] = lambda: False,
    on_tick: Callable[[], None] | None = None,
) -> None:
    """Run until the supervisor is done or `stop` says so, in the order of lock-step nodes."""
    interface = world.robot.settings.command_interface
    while supervisor.subgoal and not stop():
        if supervisor.subgoal.phase is Phase.START:
            world.reset()
        pursuit.accept(supervisor.subgoal)
        while not isinstance(answer := pursuit.tick(world.observation), Outcome):
            if isinstance(answer, list):
                world.command(interface, answer)
            elif answer:
                world.follow(answer)
            world.step()
            if on_tick:
                on_tick()
        if pursuit.unsaved:
            pursuit.save()
        supervisor.hear(answer)
