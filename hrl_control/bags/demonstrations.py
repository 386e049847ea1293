"""A demonstration from the joint states in a rosbag2."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from hrl_control.bags.cdr import nanoseconds
from hrl_control.bags.clocks import common_times
from hrl_control.bags.decoding import decode
from hrl_control.bags.reading import Bag
from hrl_control.bags.rivals import find_clash
from hrl_control.core.errors import UserError, unknown
from hrl_control.primitives import checks
from hrl_control.primitives.demonstration import Demonstration, find
from hrl_control.primitives.tracks import Track, merged
from hrl_control.primitives.wrapping import unwrapped

JOINT_STATE = "sensor_msgs/msg/JointState"
STILL = 1e-3  # rad or m, within which a joint has not moved


def read_joint_bag(path: Path, joints: Sequence[str] = (), topic: str = "") -> Demonstration:
    """Read the named joints, or all that have a position."""
    states = _States(path, topic)
    offered = list(states.series)
    names = [offered[find(name, offered, "joint")] for name in joints] or offered
    silent = [name for name in names if not np.isfinite(states.series[name][1]).any()]
    if silent and (joints or silent == names):
        raise UserError(f"every position of '{silent[0]}' is NaN; choose others with --joints")
    tracks = [states.track(name) for name in names if name not in silent]
    t, position = merged(tracks)
    # Drivers report NaN until they are ready. That wait is no part of the movement.
    late = [each.t[0] for each in tracks if np.isnan(states.series[each.name][1][0])]
    ready = np.searchsorted(t, max(late, default=t[0]))
    if np.ptp(position[: ready + 1], axis=0).max() < STILL:
        t, position = t[ready:], position[ready:]
    t, position = checks.samples(t, position, lambda row: f"message {row + 1}")
    for name in silent:
        logging.warning(f"{path}: every position of '{name}' is NaN, so it is left out.")
    return Demonstration(t, position, checks.axis_names([e.name for e in tracks], len(tracks)))


class _States:
    """The messages of one topic. `series` has each joint's message numbers and positions."""

    def __init__(self, path: Path, topic: str) -> None:
        bag = Bag(path)
        states = [message for message in bag if message.type == JOINT_STATE]
        if bag.damage:
            raise UserError(f"{bag.damage[0]}; a part of a demonstration would teach a wrong goal")
        topic = joint_topic(topic, {each.topic for each in states})
        self.series = defaultdict[str, tuple[list[int], list[float]]](lambda: ([], []))
        publishers, rows = dict[tuple[str, ...], int](), []
        for number, message in enumerate(each for each in states if each.topic == topic):
            state = decode(message.data, JOINT_STATE)
            publisher = publishers.setdefault((state.header.frame_id, *state.name), len(publishers))
            rows.append((nanoseconds(state.header.stamp), message.time, publisher))
            for name, position in zip(state.name, state.position.tolist(), strict=False):
                self.series[name][0].append(number)
                self.series[name][1].append(position)
        if not self.series:
            raise UserError(f"{topic} has no joint positions")
        stamps, received, self._publisher = np.array(rows, np.int64).T
        self._publishers = list(publishers)
        self._times, self._foreign = common_times(stamps, received, self._publisher)

    def track(self, name: str) -> Track:
        numbers, values = map(np.array, self.series[name])
        order = np.argsort(self._times[numbers], kind="stable")
        order = order[np.isfinite(values[order])]
        numbers, values = numbers[order], values[order]
        clash = find_clash(values, 2 * self._publisher[numbers] + self._foreign[numbers])
        if clash is not None:
            first, second = (self._source(numbers[i], values[i]) for i in (clash, clash + 1))
            raise UserError(
                f"two sources publish '{name}' and disagree: one says {first}, and the other "
                f"{second}; stop one publisher and record again, or choose others with --joints"
            )
        t = self._times[numbers]
        return Track(name, t, unwrapped(t, values, name))

    def _source(self, number: int, value: float) -> str:
        frame, *joints = self._publishers[self._publisher[number]]
        marks = f", frame '{frame}'" * bool(frame) + ", another clock" * int(self._foreign[number])
        return f"{value:.4g} in message {number + 1} (joints {', '.join(joints)}{marks})"


def joint_topic(topic: str, offered: set[str]) -> str:
    if topic:
        if (name := "/" + topic.lstrip("/")) not in offered:
            raise unknown("joint state topic", topic, offered)
        return name
    usual = {name for name in offered if name.endswith("/joint_states")} or offered
    if len(usual) != 1:
        raise UserError(
            f"it has joint states on {', '.join(sorted(usual))}; choose one with --topic"
            if usual
            else f"it has no topic of type {JOINT_STATE}"
        )
    return usual.pop()
