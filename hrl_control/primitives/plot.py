"""A picture of how well a primitive fits its demonstrations."""

import math
from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from hrl_control.core.contract import Vector
from hrl_control.core.errors import unknown
from hrl_control.primitives.demonstration import Demonstration

FORMATS = ("png", "svg", "pdf")


def plot_fits(shown: Sequence[Demonstration], fits: Sequence[Vector], path: Path) -> None:
    if (kind := path.suffix.lower().lstrip(".")) not in FORMATS:
        raise unknown("picture format", kind, FORMATS)
    names = shown[0].names
    columns = math.ceil(math.sqrt(len(names) / 2))
    rows = math.ceil(len(names) / columns)
    figure = Figure((5 * columns, 0.8 + 1.8 * rows), layout="constrained")
    for axis, name in enumerate(names):
        panel = figure.add_subplot(rows, columns, axis + 1)
        for one, fit in zip(shown, fits, strict=True):
            lines = panel.plot(one.t, one.position[:, axis], color="0.75", linewidth=4)
            lines += panel.plot(one.t, fit[:, axis], color="C0", linewidth=1.2, zorder=3)
        panel.set_ylabel(name, parse_math=False)
    figure.supxlabel("time (s)")
    figure.legend(lines, ["demonstration", "skill"], loc="lower right", ncols=2)
    figure.savefig(path)
