"""A demonstration from the joint states in a rosbag2."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from rosbags.highlevel import AnyReader, AnyReaderError
from rosbags.typesys import Stores, get_typestore

from hrl_control.contract import SECOND
from hrl_control.errors import UserError, unknown
from hrl_control.primitives import checks
from hrl_control.primitives.demonstration import Demonstration, find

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
    series = defaultdict(list)
    try:
        with AnyReader([path], default_typestore=get_typestore(Stores.ROS2_JAZZY)) as reader:
            offered = [each for each in reader.connections if each.msgtype == JOINT_STATE]
            topic = _choose(topic, {each.topic for each in offered})
            chosen = [each for each in offered if each.topic == topic]
            for number, (_, received, data) in enumerate(reader.messages(chosen), 1):
                state = reader.deserialize(data, JOINT_STATE)
                stamp = state.header.stamp.sec * SECOND + state.header.stamp.nanosec  # type: ignore[attr-defined]
                for name, position in zip(state.name, state.position.tolist(), strict=False):  # type: ignore[attr-defined]
                    series[name].append((number, stamp or received, position))
    except (AnyReaderError, FileNotFoundError) as error:
        raise UserError(f"not a readable rosbag2: {error}") from None
    if not series:
        raise UserError(f"{topic} has no joint positions")
    return series


def _choose(topic: str, offered: set[str]) -> str:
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
