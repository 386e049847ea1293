"""A demonstration from the joint states in a rosbag2."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from hrl_control.cdr import stamp_of
from hrl_control.contract import SECOND
from hrl_control.errors import UserError, unknown
from hrl_control.primitives import checks
from hrl_control.primitives.demonstration import Demonstration, find
from hrl_control.runs.bag_reading import Bag
from hrl_control.runs.decoding import decode

JOINT_STATE = "sensor_msgs/msg/JointState"


def read_joint_bag(path: Path, joints: Sequence[str] = (), topic: str = "") -> Demonstration:
    """Read the named joints, or all. Each is taken at the times of the one reported most often."""
    series = _read(path, topic)
    names = [list(series)[find(name, list(series), "joint")] for name in joints] or list(series)
    origin, tracks = min(series[name][0][1] for name in names), []
    for name in names:
        numbers, stamps, values = zip(*series[name], strict=True)
        times = (np.array(stamps) - origin) / SECOND
        _, position = checks.samples(
            times,
            values,
            lambda row, n=numbers, j=name: f"message {n[row]} (joint '{j}')",  # type: ignore[misc]
        )
        tracks.append((times, position[:, 0]))
    t = max((times for times, _ in tracks), key=len)
    position = np.column_stack([np.interp(t, *track) for track in tracks])
    return Demonstration(*checks.samples(t, position), checks.axis_names(names, len(names)))


def _read(path: Path, topic: str) -> dict[str, list[tuple[int, int, float]]]:
    """Return each joint's message numbers, stamps and positions."""
    series, bag = defaultdict(list), Bag(path)
    states = [message for message in bag if message.type == JOINT_STATE]
    if bag.damage:
        raise UserError(f"{bag.damage[0]}; a part of a demonstration would teach a wrong goal")
    topic = joint_topic(topic, {each.topic for each in states})
    for number, message in enumerate((each for each in states if each.topic == topic), 1):
        state, stamp = decode(message.data, JOINT_STATE), stamp_of(message.data) or message.time
        for name, position in zip(state.name, state.position.tolist(), strict=False):
            series[name].append((number, stamp, position))
    if not series:
        raise UserError(f"{topic} has no joint positions")
    return series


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
