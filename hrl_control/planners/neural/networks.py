"""FeUdal Networks (Vezhnevets et al. 2017), and a flat LSTM actor-critic.

Inputs are shaped (steps, trials, features). A network takes one step, or whole trials that are
padded to a multiple of the horizon.
"""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cosine_similarity, normalize, pad

GOAL_WIDTH = 16  # k


class Output(NamedTuple):
    logits: Tensor
    values: Tensor  # of the task's reward, of the intrinsic reward and for the manager
    states: Tensor | None = None  # s, in the manager's space
    goals: Tensor | None = None  # g


class Flat(nn.Module):
    def __init__(self, features: int, subgoals: int, units: int, horizon: int) -> None:
        super().__init__()
        self.perceive = nn.Sequential(nn.Linear(features, units), nn.ReLU())
        self.core = nn.LSTM(units, units)
        self.actor, self.critic = nn.Linear(units, subgoals), nn.Linear(units, 1)

    def forward(self, inputs: Tensor, memory: dict[str, Any]) -> Output:
        seen = self.perceive(inputs)
        hidden, memory["core"] = self.core(seen, memory.get("core"))
        return Output(self.actor(hidden + seen), self.critic(hidden + seen))


class FeudalNetwork(nn.Module):
    def __init__(self, features: int, subgoals: int, units: int, horizon: int) -> None:
        super().__init__()
        self.horizon = horizon
        self.perceive = nn.Sequential(nn.Linear(features, units), nn.ReLU())
        self.space = nn.Sequential(nn.Linear(units, units), nn.ReLU())
        self.manager, self.worker = nn.LSTM(units, units), nn.LSTM(units, units)
        self.embed_goal = nn.Linear(units, GOAL_WIDTH, bias=False)  # φ
        self.embed_subgoals = nn.Linear(units, subgoals * GOAL_WIDTH)  # U
        self.worker_critic, self.manager_critic = nn.Linear(units, 2), nn.Linear(units, 1)

    def forward(self, inputs: Tensor, memory: dict[str, Any]) -> Output:
        seen = self.perceive(inputs)
        states = self.space(seen)
        pooled = self._pool(self._dilated(states, memory), memory, "outputs")
        goals = normalize(pooled, dim=-1)
        # No gradient passes from the worker to the goals, or they would lose their meaning.
        weights = self.embed_goal(self._pool(goals.detach(), memory, "goals"))
        hidden, memory["worker"] = self.worker(seen, memory.get("worker"))
        matrix = self.embed_subgoals(hidden + seen).unflatten(-1, (-1, GOAL_WIDTH))
        values = self.worker_critic(hidden + seen), self.manager_critic(pooled + states)
        return Output(
            (matrix * weights[..., None, :]).sum(-1), torch.cat(values, -1), states, goals
        )

    def intrinsic_rewards(self, output: Output) -> Tensor:
        """Return for each step the mean over i of cos(s_t - s_t-i, g_t-i), where t is its end."""
        assert output.states is not None
        assert output.goals is not None
        states, goals, rewards = output.states.detach(), output.goals.detach(), 0
        for lag in range(1, self.horizon + 1):
            cosine = cosine_similarity(states[lag:] - states[:-lag], goals[:-lag], dim=-1)
            rewards += pad(cosine, (0, 0, lag - 1, 0))
        return rewards / self.horizon

    def alignment(self, output: Output, lengths: Tensor) -> Tensor:
        """Return cos(s_t+c - s_t, g_t), whose gradient is the transition policy gradient's."""
        assert output.states is not None
        assert output.goals is not None
        states = output.states.detach()
        later = torch.minimum(torch.arange(len(states))[:, None] + self.horizon, lengths)
        moved = states[later, torch.arange(len(lengths))] - states
        return cosine_similarity(moved, output.goals, dim=-1)

    def _dilated(self, states: Tensor, memory: dict[str, Any]) -> Tensor:
        """Run one LSTM on `horizon` states of its own, which take the steps in turn."""
        steps, trials, units = states.shape
        turns = min(steps, self.horizon) * trials
        cores = memory.get("manager", states.new_zeros(2, 1, self.horizon * trials, units))
        outputs, used = self.manager(states.reshape(-1, turns, units), tuple(cores[:, :, :turns]))
        memory["manager"] = torch.cat([cores[:, :, turns:], torch.stack(used)], 2)
        return outputs.reshape(states.shape)

    def _pool(self, values: Tensor, memory: dict[str, Any], name: str) -> Tensor:
        """Return each step's mean over the last `horizon` steps."""
        before = memory.get(name, values.new_zeros(self.horizon, *values.shape[1:]))
        both = torch.cat([before, values])
        memory[name], sums = both[-self.horizon :], both.cumsum(0)
        return (sums[self.horizon :] - sums[: -self.horizon]) / self.horizon
