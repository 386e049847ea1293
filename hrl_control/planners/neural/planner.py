"""The planners that are networks.

The paper's A3C has 32 actors, and a robot is one. So these learn from their recent trials again
and again, corrected for their age by V-trace (Espeholt et al. 2018).
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from hrl_control.core.contract import Arrays, Vector
from hrl_control.planners.neural.networks import FeudalNetwork, Flat, Output
from hrl_control.planners.planner import MAX_SIGNALS, Planner, Problem, Step
from hrl_control.planners.settings import PlannerSettings

BATCH = 8  # trials
TRACE = 0.8
HALVING = 600  # gradient steps, after which the learning rate is half
NUMBER_SCALE = 10  # cells, for a fact that is any number
SUBGOAL, CHANCE, REWARD, DISCOUNT, VIEW = range(5)
"""The columns of a trial. It has a row for each step, and one for the state after the last."""

torch.set_num_threads(1)  # More are slower for networks this small, and would not repeat.


class Neural(Planner):
    def __init__(self, problem: Problem, settings: PlannerSettings, *_: object) -> None:
        self.problem, self.settings = problem, settings
        self._sizes = [len(problem.domains[name]) or 1 for name in problem.variables]
        self._signals: dict[str, float] = {}
        self.restore({})

    def begin_trial(self, random: np.random.Generator, explore: bool = True) -> None:
        super().begin_trial(random, explore)
        self._memory: dict[str, Any] = {}
        self._rows: list[list[float]] = []
        if not self._made:
            self._make(int(random.integers(2**62)))
        for _ in range(self.settings.updates if self.exploring and self._trials else 0):
            lengths = np.array(list(map(len, self._trials)))  # A long trial has more to teach.
            chosen = random.choice(len(lengths), BATCH - 1, p=lengths / lengths.sum())
            self._train([self._trials[i] for i in (*chosen, -1)])

    def choose(self, state: Vector) -> int:
        with torch.inference_mode():
            chances, output = self._run(torch.tensor([[self._view(state)]]), self._memory)
        logs, self._value = chances[0, 0].numpy(), float(output.values[0, 0, 0])
        subgoal = int(np.argmax(logs + self.exploring * self.random.gumbel(size=len(logs))))
        self._logs = logs
        return subgoal

    def learn(self, step: Step) -> None:
        discount = 0 if step.terminal else self.settings.gamma**step.seconds
        chances = enumerate(np.exp(self._logs[:MAX_SIGNALS]).tolist())
        self._signals = {"reward": step.reward, "state_value": self._value}
        self._signals |= {f"value/{index}": chance for index, chance in chances if chance}
        taken = step.subgoal, float(self._logs[step.subgoal]), step.reward, discount
        self._rows.append([*taken, *self._view(step.state)])
        if (step.last or step.terminal) and self.exploring:
            self._rows.append([0, 0, 0, 0, *self._view(step.next_state)])
            self._trials.append(np.array(self._rows, np.float32))
            while sum(map(len, self._trials[1:])) >= self.settings.memory:
                del self._trials[0]

    def signals(self) -> dict[str, float]:
        return self._signals

    def to_arrays(self) -> Arrays:
        arrays = {f"weight_{name}": x.numpy().copy() for name, x in self._net.state_dict().items()}
        for number, moments in self._adam.state_dict()["state"].items():
            arrays |= {f"adam_{number}_{name}": x.numpy().copy() for name, x in moments.items()}
        rows = np.vstack(self._trials or [np.empty(0)])
        return {**arrays, "rows": rows, "lengths": np.array(list(map(len, self._trials)), int)}

    def restore(self, arrays: Arrays) -> None:
        ends = np.cumsum(arrays.get("lengths", ()), dtype=int)
        self._trials = np.split(arrays["rows"], ends)[:-1] if len(ends) else []
        self._made = False
        if arrays:
            self._make(0)
            weights, moments = {}, dict[int, dict[str, Tensor]]()
            for key, array in arrays.items():
                kind, _, name = key.partition("_")
                if kind == "weight":
                    weights[name] = torch.tensor(array)
                elif kind == "adam":
                    number, _, name = name.partition("_")
                    moments.setdefault(int(number), {})[name] = torch.tensor(array)
            self._net.load_state_dict(weights)
            self._adam.load_state_dict(self._adam.state_dict() | {"state": moments})

    def _make(self, seed: int) -> None:
        settings, subgoals = self.settings, len(self.problem.subgoal_names)
        with torch.random.fork_rng([]):
            torch.manual_seed(seed)
            kind = FeudalNetwork if settings.type == "fun" else Flat
            self._net = kind(sum(self._sizes), subgoals, settings.units, settings.horizon)
        self._adam, self._made = torch.optim.Adam(self._net.parameters(), fused=True), True

    def _view(self, state: Vector) -> list[float]:
        """Return each variable's number, and then whether each sub-goal may start."""
        facts, domains = self.problem.facts(state), self.problem.domains
        numbers = [
            domains[name].index(facts[name]) if domains[name] else facts[name] / NUMBER_SCALE
            for name in self.problem.variables
        ]
        return list(map(float, [*numbers, *self.problem.available(state)]))

    def _run(self, views: Tensor, memory: dict[str, Any]) -> tuple[Tensor, Output]:
        """Return the logarithms of the sub-goals' chances, and the network's output."""
        features = [
            views[..., i, None] == torch.arange(size) if size > 1 else views[..., i, None]
            for i, size in enumerate(self._sizes)
        ]
        output = self._net(torch.cat(features, -1).float(), memory)
        barred = views[..., len(self._sizes) :] == 0
        return output.logits.masked_fill(barred, -1e4).log_softmax(-1), output

    def _train(self, trials: list[np.ndarray]) -> None:
        settings, net = self.settings, self._net
        lengths = torch.tensor([len(each) - 1 for each in trials])
        steps = (int(lengths.max()) // settings.horizon + 2) * settings.horizon
        batch = pad_sequence(
            [*map(torch.from_numpy, trials), torch.zeros(steps, trials[0].shape[1])]
        )
        logs, output = self._run(batch[:, :-1, VIEW:], {})
        batch, logs, real = batch[:-1, :-1], logs[:-1], torch.arange(steps - 1)[:, None] < lengths
        taken = logs.gather(-1, batch[..., SUBGOAL, None].long())[..., 0]
        weights = (taken.detach() - batch[..., CHANCE]).exp().clamp(max=1) * real
        rewards = batch[..., REWARD, None] / settings.success_reward
        discounts = batch[..., DISCOUNT, None]
        if isinstance(net, FeudalNetwork):  # A goal's reward counts for about as long as it lasts.
            own = net.intrinsic_rewards(output)[..., None] / settings.horizon
            rewards = torch.cat([rewards, own, rewards], -1)
            discounts = discounts * torch.tensor([1, 1 - 1 / settings.horizon, 1])
        targets, advantages = _v_trace(rewards, discounts, output.values.detach(), weights)
        losses = (output.values[:-1] - targets).square().sum(-1) / 2
        losses += settings.entropy * (logs.exp() * logs).sum(-1) - advantages[..., 0] * taken
        if isinstance(net, FeudalNetwork):
            losses -= settings.intrinsic_reward * advantages[..., 1] * taken
            losses -= advantages[..., 2] * net.alignment(output, lengths)[:-1]
        done = next((float(each["step"]) for each in self._adam.state.values()), 0)
        self._adam.param_groups[0]["lr"] = settings.network_rate / (1 + done / HALVING)
        self._adam.zero_grad()
        losses[real].mean().backward()
        self._adam.step()


def _v_trace(
    rewards: Tensor, discounts: Tensor, values: Tensor, weights: Tensor
) -> tuple[Tensor, Tensor]:
    """Return the critics' targets and the advantages. `values` has one more step than the rest."""
    weights = weights[..., None]
    errors = weights * (rewards + discounts * values[1:] - values[:-1])
    sums, carried = errors.numpy().copy(), (TRACE * discounts * weights).numpy()
    for step in reversed(range(len(sums) - 1)):
        sums[step] += carried[step] * sums[step + 1]
    advantages = torch.from_numpy(sums)
    return values[:-1] + advantages, advantages
