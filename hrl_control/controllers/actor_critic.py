"""Continuous-time TD(λ) actor-critic (Doya 2000), for one sub-goal.

    δ = r - V / τ + dV/dt
    critic:  de/dt = -e / κ + b(x)       dv/dt = α_c δ e
    actor:   de/dt = -e / κ + n b(x)     dw/dt = α_a δ e       u = tanh(Σ w b(x) + n)

Column 0 of the network's weights is the critic's v, and the others are the actor's w.
"""

import numpy as np
from numba import njit

from hrl_control.controllers.network import GaussianNetwork
from hrl_control.controllers.settings import ControllerSettings
from hrl_control.core.contract import Vector


class ActorCritic:
    """One attempt at a sub-goal. What it learns stays in the network."""

    def __init__(
        self, network: GaussianNetwork, random: np.random.Generator, explore: bool = True
    ) -> None:
        self._network, self._random, self._explore = network, random, explore
        self._traces = np.zeros_like(network.weights)
        self._noise = random.standard_normal(network.weights.shape[1] - 1)
        self._basis = np.empty(0)
        self._value = 0.0

    def learns(self, settings: ControllerSettings) -> bool:
        return self._explore and settings.learn

    def observe(self, state: Vector, settings: ControllerSettings) -> None:
        network = self._network
        grow = self.learns(settings) and len(network.weights) < settings.max_units
        self._basis = network.basis(state, settings.grow_below if grow else 0.0)
        if len(self._traces) < len(network.weights):
            self._traces = np.pad(self._traces, ((0, 1), (0, 0)))

    def learn(
        self, gain: float, seconds: float, terminal: bool, settings: ControllerSettings
    ) -> float:
        """Learn from the reward `gain`, earned in the `seconds` up to the observed state.

        Return the error δ dt.
        """
        return _learn(
            self._network.weights,
            self._traces,
            self._basis,
            gain - self._value,
            0.0 if terminal else np.exp(-seconds / settings.horizon),
            settings.critic_learning_rate,
            settings.actor_learning_rate,
        )

    @property
    def value(self) -> float:
        """Of the observed state."""
        return float(self._basis @ self._network.weights[: len(self._basis), 0])

    def credit(self, error: float, settings: ControllerSettings) -> None:
        """Learn, by the traces as they were left, from an error that came after this attempt."""
        rates = settings.critic_learning_rate, settings.actor_learning_rate
        _learn(self._network.weights, self._traces, self._basis, error, 0.0, *rates)

    def act(
        self, seconds: float, noise: float, settings: ControllerSettings, eagerness: float = 1.0
    ) -> Vector:
        """Return the action in the observed state, from -1 to 1 a joint.

        `eagerness` scales how much the actor will learn from it.
        """
        action, self._value = _act(
            self._network.weights,
            self._traces,
            self._basis,
            self._noise,
            self._random.standard_normal(len(self._noise)),
            seconds,
            noise if self.learns(settings) else 0.0,
            eagerness,
            settings.noise_time,
            settings.trace_time,
            settings.horizon,
        )
        return action


@njit(cache=True)
def _learn(
    weights: Vector,
    traces: Vector,
    basis: Vector,
    surplus: float,
    discount: float,
    critic_rate: float,
    actor_rate: float,
) -> float:
    error = surplus  # δ dt = r dt + exp(-dt / τ) V' - V
    for unit in range(len(basis)):
        error += discount * basis[unit] * weights[unit, 0]
    for unit in range(len(basis)):
        value = weights[unit, 0] + critic_rate * error * traces[unit, 0]
        weights[unit, 0] = min(max(value, -1e6), 1e6)  # Too high a rate must not end in NaN.
        for output in range(1, weights.shape[1]):
            # Past ±3 the tanh is flat, and a weight would only take longer to come back.
            weight = weights[unit, output] + actor_rate * error * traces[unit, output]
            weights[unit, output] = min(max(weight, -3.0), 3.0)
    return error


@njit(cache=True)
def _act(
    weights: Vector,
    traces: Vector,
    basis: Vector,
    noise: Vector,
    draw: Vector,
    seconds: float,
    noise_size: float,
    eagerness: float,
    noise_time: float,
    trace_time: float,
    horizon: float,
) -> tuple[Vector, float]:
    outputs = np.zeros(weights.shape[1])
    for unit in range(len(basis)):
        for output in range(len(outputs)):
            outputs[output] += basis[unit] * weights[unit, output]
    value = outputs[0]

    # V runs from -τ, far from the sub-goal for good, to 0. The noise fades as it nears 0.
    size = noise_size * min(max(-value / horizon, 0.0), 1.0)
    kept, decay = np.exp(-seconds / noise_time), np.exp(-seconds / trace_time)
    action = np.empty(len(noise))
    for joint in range(len(noise)):
        noise[joint] = kept * noise[joint] + np.sqrt(1 - kept**2) * draw[joint]
        action[joint] = np.tanh(outputs[joint + 1] + size * noise[joint])
    for unit in range(len(basis)):
        traces[unit, 0] = decay * traces[unit, 0] + seconds * basis[unit]
        for joint in range(len(noise)):
            pushed = eagerness * seconds * basis[unit] * size * noise[joint]
            traces[unit, joint + 1] = decay * traces[unit, joint + 1] + pushed
    return action, value
