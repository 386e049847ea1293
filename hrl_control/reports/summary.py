"""All that the page shows of one run, as data."""

from base64 import b64encode
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hrl_control.core.errors import UserError
from hrl_control.planners.settings import BUILT_IN
from hrl_control.reports.drawing import Drawing
from hrl_control.reports.motion import Motion
from hrl_control.reports.recording import TYPES
from hrl_control.reports.source import Source
from hrl_control.reports.story import Story
from hrl_control.reports.values import final_values
from hrl_control.reports.verdict import verdict
from hrl_control.subgoals.cells import SUBGOALS
from hrl_control.tasks.topics import interface_of


def summarise(source: Source, budget: int) -> dict[str, Any]:
    """`budget` is how many numbers the motion may take."""
    story, config, recording = Story(), source.config, source.recording
    for row in source.stored_trials():
        story.add(*row)
    notes = ["Joints, signals and timing need a bag, which 'hrl up' and 'ros2 launch' record."]
    shown = _follow(source, story, budget) if recording else {"notes": notes}
    told = verdict(story, config)
    if recording and not config and not story.trials["trial"]:
        joints, seconds = len(recording.joints), shown["seconds"]
        told = [f"This bag holds no learning run, but {joints} joints over {seconds:.1f} s."]
    damage = (
        [f"The bag is incomplete: {each}." for each in recording.bag.damage] if recording else []
    )
    return shown | {
        "verdict": told + damage,
        "moves": (moves := list(config.subgoals.moves) if config else []),
        "names": SUBGOALS if config and config.scene.map else moves,
        "interface": interface_of(config) if config else "",
        "trials": story.trials,
        "steps": _packed(story.steps.columns),
        "timing": _packed(story.timing.columns),
        "cells": final_values(
            {} if config and config.planner.type not in BUILT_IN else source.checkpoint
        ),
        **{name: getattr(story, name) for name in ("parameters", "changes", "stops")},
    }


def _follow(source: Source, story: Story, budget: int) -> dict[str, Any]:
    recording, notes = source.recording, []
    assert recording
    try:
        drawing = Drawing(recording)
    except UserError as error:
        drawing, notes = None, [f"There is no animation, as {error}."]
    count = len(recording.joints)
    motion = Motion(source, budget // (2 * count + 2 * (drawing.size if drawing else 0) + 4))
    for message in recording:
        if message[0] in TYPES:
            motion.add(*message)
        else:
            for row in source.rows(*message):
                story.add(*row)
    if source.malformed:
        notes.append(f"Malformed messages that were left out: {source.malformed}.")
    time, position, command, imu, place = np.hsplit(motion.table(), np.cumsum([1, count, count, 4]))
    series = {"time": time[:, 0], **(drawing.series(position, imu, place) if drawing else {})}
    for kind, values in (("position", position), ("command", command)):
        series |= {f"{kind}/{j}": x for j, x in zip(motion.joints, values.T, strict=True)}
    if motion.stride > 1:
        notes.append(f"The page has one joint state in {motion.stride}. The tables have all.")
    return {
        "notes": notes,
        "seconds": motion.end,
        "joints": motion.joints,
        "motion": _packed(series),
        "intervals": sorted((tenths / 10, times) for tenths, times in motion.intervals.items()),
        "figure": drawing
        and {
            "lines": drawing.lines,
            "size": drawing.size,
            "floor": drawing.free,
            "scenery": drawing.scenery(),
        },
    }


def _packed(columns: Mapping[str, ArrayLike]) -> dict[str, Any]:
    """Return each column as whole steps above its least value, with 0 for a missing number."""
    packed = {}
    for name, column in columns.items():
        values = np.asarray(column, float)
        if (known := np.isfinite(values)).any():
            low, span, coarse = values[known].min(), np.ptp(values[known]), "/" in name
            step = span / 65534 or 1 if coarse else max(2**-10, span / (2**32 - 2))
            codes = np.where(known, np.rint((values - low) / step) + 1, 0)
            data = b64encode(codes.astype("<u2" if coarse else "<u4").tobytes()).decode()
            packed[name] = {"low": low, "step": step, "coarse": coarse, "data": data}
    return packed
