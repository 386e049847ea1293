"""The default skill: a servo, plus an actor-critic for each sub-goal."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from hrl_control.controllers.actor_critic import ActorCritic
from hrl_control.controllers.handover import Handover
from hrl_control.controllers.network import GaussianNetwork
from hrl_control.controllers.settings import ControllerSettings
from hrl_control.core.contract import Arrays, Observation, Phase, Situation, SubGoal, Vector
from hrl_control.core.re_exploration import ReExploration
from hrl_control.safety.gate import Gate
from hrl_control.skills.posture import PostureSkill
from hrl_control.tasks.posture import PostureTask


class ActorCriticSkill(PostureSkill):
    """Learns from progress, and from Morimoto and Doya's distance, arrival and fall rewards."""

    def __init__(self, task: PostureTask, gate: Gate, settings: ControllerSettings) -> None:
        super().__init__(task, gate, settings)
        self._angles, is_joint = len(task.posture), np.isin(task.posture, task.robot.names)
        widths = np.where(is_joint, settings.position_width, settings.body_width)
        self._widths = np.r_[widths, [settings.velocity_width] * self._angles]
        self._periods = np.r_[np.multiply(task.circular, math.tau), np.zeros(self._angles)]
        self._attempt: ActorCritic | None = None

    def begin_trial(self, random: np.random.Generator, explore: bool = True) -> None:
        super().begin_trial(random, explore)
        self._handover = Handover()
        if self.exploring:
            self._again.begin_trial()

    def aim(self, subgoal: SubGoal, situation: Situation) -> None:
        self._index, self._arrived, self._attempt = subgoal.index, False, None
        self._at_goal, self._sums = situation.at_goal, defaultdict[str, float](float)
        if subgoal.phase is Phase.PURSUE:
            if subgoal.index not in self._networks:
                weights = np.zeros((1, 1 + len(self.robot.names)))
                # At first, as if progress were to stay at 0.4.
                weights[0, 0] = -0.6 * self.settings.progress_reward * self.settings.horizon
                self._add_network(subgoal.index, situation.state[None], weights)
            self._attempt = ActorCritic(self._networks[subgoal.index], self.random, self.explore)
            self._attempt.observe(situation.state, self.settings)
            if self.settings.progress_reward and self._attempt.learns(self.settings):
                self._handover.begin(self._attempt)

    def learn(self, situation: Situation, distance: float, reached: bool, seconds: float) -> None:
        if self._attempt is None:
            return
        settings = self.settings
        self._attempt.observe(situation.state, settings)
        if self._attempt.learns(settings):
            nearness = math.exp(-((distance / settings.distance_width) ** 2))
            gain = settings.distance_reward * (nearness - 1) * seconds
            gain += settings.progress_reward * (situation.progress - 1) * seconds
            if situation.failed:
                gain += settings.fall_reward
            elif reached and not self._arrived:
                gain += self._arrival_reward(situation.state[self._angles :])
            error = self._attempt.learn(gain, seconds, situation.failed, settings)
            self._handover.add(error, seconds, settings)
            self._sums["reward"] += gain
            self._sums["td_error"] += error
        self._arrived, self._at_goal = reached, situation.at_goal

    def act(self, target: Sequence[float], observation: Observation) -> Sequence[float]:
        settings = self.settings
        command = super().act(target, observation)
        if self._attempt is None:
            return command
        # At the goal, more noise would keep the robot from coming to rest, and so from success.
        more = 0 if self._at_goal else self._again.share(settings.review_trials, self.budget_left)
        noise = settings.noise + more * settings.review_noise
        # An actor that learns fast from progress alone can shut off the ways to success.
        eagerness = 1.0 if self._again.begun else settings.early_rate
        action = self._attempt.act(
            1 / self.robot.settings.rate, noise, settings, eagerness
        ).tolist()
        return [x + settings.authority * u for x, u in zip(command, action, strict=True)]

    def rest(self, success: bool = False) -> None:
        if self._attempt and self._attempt.learns(self.settings):
            self._handover.end(self.settings)
            self._again.successes += success
        self._attempt = None

    def signals(self) -> dict[str, float]:
        units = sum(len(each.centres) for each in self._networks.values())
        return {**self._sums, "units": units}

    def to_arrays(self) -> Arrays:
        networks = self._networks.values()
        if not networks:
            return {}
        return {
            "subgoals": np.repeat(list(self._networks), [len(each.centres) for each in networks]),
            "centres": np.vstack([each.centres for each in networks]),
            "weights": np.vstack([each.weights for each in networks]),
            "arrival_subgoals": np.array(list(self._arrival_rates), dtype=int),
            "arrival_rates": np.array(list(self._arrival_rates.values())),
            **self._again.to_arrays(),
        }

    def restore(self, arrays: Arrays) -> None:
        self._networks: dict[int, GaussianNetwork] = {}
        self._arrival_rates: dict[int, Vector] = {}
        self._again = ReExploration(arrays)
        if arrays:
            for index in dict.fromkeys(arrays["subgoals"].tolist()):
                own = arrays["subgoals"] == index
                self._add_network(index, arrays["centres"][own], arrays["weights"][own])
            self._arrival_rates.update(
                zip(arrays["arrival_subgoals"].tolist(), arrays["arrival_rates"], strict=True)
            )

    def _add_network(self, index: int, centres: Vector, weights: Vector) -> None:
        self._networks[index] = GaussianNetwork(self._widths, self._periods, centres, weights)

    def _arrival_reward(self, rates: Vector) -> float:
        """Reward arriving as usual, which makes the next sub-goal's start repeatable."""
        settings, index = self.settings, self._index
        usual = self._arrival_rates.get(index)
        if usual is None:
            self._arrival_rates[index] = rates
            return 0.0
        self._arrival_rates[index] = rates + settings.arrival_memory * (usual - rates)
        miss = math.dist(rates, usual) / settings.arrival_width
        return settings.arrival_reward * math.exp(-(miss**2))
