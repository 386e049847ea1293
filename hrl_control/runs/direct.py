"""Running planner, skill and simulation in one process, without ROS."""

from collections.abc import Callable

from hrl_control.contract import Outcome, Phase, SubGoal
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
    while supervisor.subgoal and not stop():
        if supervisor.subgoal.phase is Phase.START:
            world.reset()
        outcome = pursue(supervisor.subgoal, pursuit, world, on_tick)
        if pursuit.unsaved:
            pursuit.save()
        supervisor.hear(outcome)


def pursue(
    subgoal: SubGoal, pursuit: Pursuit, world: World, on_tick: Callable[[], None] | None = None
) -> Outcome:
    interface = world.robot.settings.command_interface
    pursuit.accept(subgoal)
    while not isinstance(answer := pursuit.tick(world.observation), Outcome):
        if isinstance(answer, list):
            world.command(interface, answer)
        elif answer:
            world.follow(answer)
        world.step()
        if on_tick:
            on_tick()
    return answer
