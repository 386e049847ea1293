"""Running planner, skill and simulation in one process, without ROS."""

from collections.abc import Callable, Iterator

from hrl_control.core.contract import Outcome, Phase, SubGoal
from hrl_control.runs.supervisor import Supervisor
from hrl_control.simulation.world import World
from hrl_control.skills.skill import Skill


def run_directly(
    supervisor: Supervisor,
    skill: Skill,
    world: World,
    *,
    stop: Callable[[], bool] = lambda: False,
    on_tick: Callable[[], None] | None = None,
) -> None:
    """Run until the supervisor is done or `stop` says so, in the order of lock-step nodes."""
    while supervisor.subgoal:
        if supervisor.subgoal.phase is Phase.START:
            world.reset()
        for outcome in _ticks(supervisor.subgoal, skill, world):
            if stop():
                return
            if on_tick and not outcome:
                on_tick()
        assert outcome
        if skill.unsaved:
            skill.save()
        supervisor.hear(outcome)


def pursue(subgoal: SubGoal, skill: Skill, world: World) -> Outcome:
    return next(filter(None, _ticks(subgoal, skill, world)))


def _ticks(subgoal: SubGoal, skill: Skill, world: World) -> Iterator[Outcome | None]:
    """Yield None after each tick, and at last the outcome."""
    interface = world.robot.settings.command_interface
    skill.teleports = True
    skill.accept(subgoal)
    while not isinstance(answer := skill.tick(world.observation), Outcome):
        if isinstance(answer, list):
            world.command(interface, answer)
        elif answer:
            world.follow(answer)
        world.step()
        yield None
    yield answer
