"""The planner's parameters."""

from hrl_control.core.settings import setting
from hrl_control.planners.hierarchy.settings import HierarchySettings
from hrl_control.planners.neural.settings import NeuralSettings
from hrl_control.planners.q_lambda.settings import QLambdaSettings
from hrl_control.planners.tabular.settings import TabularSettings

BUILT_IN = {
    "q_lambda": "planners.q_lambda.planner:QLambda",
    "q_learning": "planners.tabular.planner:QLearning",
    "options": "planners.hierarchy.options:Options",
    "ham": "planners.hierarchy.ham:Ham",
    "maxq": "planners.hierarchy.maxq:MaxQ",
    "feudal": "planners.hierarchy.feudal:Feudal",
    "hexq": "planners.discovery.hexq:HexQ",
    "bottleneck": "planners.discovery.bottleneck:Bottleneck",
    "fun": "planners.neural.planner:Neural",
    "lstm": "planners.neural.planner:Neural",
}


class PlannerSettings(NeuralSettings, HierarchySettings, TabularSettings, QLambdaSettings):
    """A task file may hold the keys of several planners, so that `type` alone switches."""

    type: str = setting(
        "q_lambda",
        f"One of {', '.join(BUILT_IN)}, or your own class. docs/planners.md says which keys "
        "each reads.",
    )
    learn: bool = setting(True, "Explore and learn. Off: take the best known sub-goal.", live=True)
    learning_rate: float = setting(
        0.2, "α. A table's n-th update of a value has at least 1 / √n.", ge=0, le=1, live=True
    )
    gamma: float = setting(0.4, "The discount over one second.", gt=0, le=1, live=True)
    success_reward: float = setting(1.0, "The reward for success.", gt=0, le=1000, live=True)
    failure_reward: float = setting(0.0, "The reward for a failure.", ge=-1000, le=0, live=True)
    progress_reward: float = setting(
        0.0, "The reward for each unit of progress that a sub-goal gains.", ge=0, le=1000, live=True
    )
    subgoal_reward: float = setting(
        0.0,
        "Reaching a sub-goal earns from half of this to all of it, by progress. The paper has 0.5.",
        ge=0,
        le=1000,
        live=True,
    )
    cost_weight: float = setting(
        1.0, "The reward lost for each unit of a move's cost.", ge=0, le=1e6, live=True
    )
    optimism: float = setting(
        0.3,
        "The Q-value of an untried sub-goal, where the task's exploration prior is highest.",
        ge=0,
        le=1000,
        live=True,
    )
    replay_sweeps: int = setting(
        50, "The most sweeps of replay before a trial. 0: no replay.", ge=0, le=10000, live=True
    )
    memory: int = setting(
        5000, "How many of the latest steps replay keeps.", ge=1, le=100000, live=True
    )
