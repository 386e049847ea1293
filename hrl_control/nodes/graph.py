"""All nodes of a simulated run in one process."""

from collections.abc import Callable
from functools import partial

from hrl_control.nodes.base import TaskNode
from hrl_control.nodes.planner import PlannerNode
from hrl_control.nodes.process import ros, spin, started
from hrl_control.nodes.recorder import RecorderNode
from hrl_control.nodes.simulator import SimulatorNode
from hrl_control.nodes.skill import SkillNode
from hrl_control.runs.folder import RunOptions
from hrl_control.runs.history import History
from hrl_control.tasks.task import Task


def run_graph(
    task: Task,
    options: RunOptions,
    on_trial: Callable[[History], None],
    stop: Callable[[], bool],
    namespace: str = "",
) -> History:
    # The planner comes last, so that a run that cannot start leaves no folder.
    kinds: list[Callable[..., TaskNode]] = [
        SimulatorNode,
        *([RecorderNode] if options.record else []),
        partial(SkillNode, task.config.skill),
        PlannerNode,
    ]
    with ros(), started([partial(kind, (options, task), namespace) for kind in kinds]) as nodes:
        planner = nodes[-1]
        assert isinstance(planner, PlannerNode)
        planner.on_trial = on_trial
        spin(nodes, stop)
    return planner.history
