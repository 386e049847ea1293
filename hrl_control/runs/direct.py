"""Running planner, skill and simulation in one process, without ROS."""

from collections.abc import Callable, Iterator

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
    while supervisor.subgoal:
        if supervisor.subgoal.phase is Phase.START:
            world.reset()
        for outcome in _ticks(supervisor.subgoal, pursuit, world):
            if stop():
                return
            if on_tick and not outcome:
                on_tick()
        assert outcome
        if pursuit.unsaved:
            pursuit.save()
        supervisor.hear(outcome)


def pursue(subgoal: SubGoal, pursuit: Pursuit, world: World) -> Outcome:
    return next(filter(None, _ticks(subgoal, pursuit, world)))


def _ticks(subgoal: SubGoal, pursuit: Pursuit, world: World) -> Iterator[Outcome | None]:
    """Yield None after each tick, and at last the outcome."""
    interface = world.robot.settings.command_interface
    pursuit.teleports = True
    pursuit.accept(subgoal)
    while not isinstance(answer := pursuit.tick(world.observation), Outcome):
        if isinstance(answer, list):
            world.command(interface, answer)
        elif answer:
            world.follow(answer)
        world.step()
        yield None
    yield answer
