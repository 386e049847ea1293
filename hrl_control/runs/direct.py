"""Running planner, skill and simulation in one process, without ROS."""

from collections.abc import Callable, Iterator

from hrl_control.core.contract import Outcome, Phase, SubGoal
from hrl_control.runs.supervisor import Supervisor
from hrl_control.simulation.world import World
from hrl_control.skills.runner import SkillRunner


def run_directly(
    supervisor: Supervisor,
    runner: SkillRunner,
    world: World,
    *,
    stop: Callable[[], bool] = lambda: False,
    on_tick: Callable[[], None] | None = None,
) -> None:
    """Run until the supervisor is done or `stop` says so, in the order of lock-step nodes."""
    while supervisor.subgoal:
        if supervisor.subgoal.phase is Phase.START:
            world.reset()
        for outcome in _ticks(supervisor.subgoal, runner, world):
            if stop():
                return
            if on_tick and not outcome:
                on_tick()
        assert outcome
        if runner.unsaved:
            runner.save()
        supervisor.hear(outcome)


def pursue(subgoal: SubGoal, runner: SkillRunner, world: World) -> Outcome:
    return next(filter(None, _ticks(subgoal, runner, world)))


def _ticks(subgoal: SubGoal, runner: SkillRunner, world: World) -> Iterator[Outcome | None]:
    """Yield None after each tick, and at last the outcome."""
    interface = world.robot.settings.command_interface
    runner.teleports = True
    runner.accept(subgoal)
    while not isinstance(answer := runner.tick(world.observation), Outcome):
        if isinstance(answer, list):
            world.command(interface, answer)
        elif answer:
            world.follow(answer)
        world.step()
        yield None
    yield answer
