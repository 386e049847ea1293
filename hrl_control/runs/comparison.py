"""A sweep's runs side by side: medians with their intervals, as a table and a plot."""

import csv
import io
import json
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from scipy.stats import binom

from hrl_control.core.storage import write_atomically
from hrl_control.runs.sweep import RESULT, Job

MEASURES = ("solved_at_trial", "robot_seconds", "wall_seconds", "success_rate")
WINDOW = 20  # trials over which a learning curve is averaged


def median_interval(values: np.ndarray) -> np.ndarray:
    """Return the median over the first axis, and the order statistics that bound it at 95 %.

    With fewer than six values, those are the least and the greatest, and the level is lower.
    """
    ordered = np.sort(values, axis=0)
    rank = max(int(binom.ppf(0.025, len(ordered), 0.5)) - 1, 0)
    return np.array([np.median(ordered, axis=0), ordered[rank], ordered[-1 - rank]])


def compare(jobs: Sequence[Job], out: Path) -> str:
    """Write sweep.csv and sweep.png, and return the table as text."""
    groups: dict[str, list[Job]] = {}
    for job in jobs:
        groups.setdefault(job.label, []).append(job)
    measures = MEASURES if jobs[0].protocol.episodes else MEASURES[:-1]
    file, lines = io.StringIO(), [["runs", "solved", *measures]]
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(
        ["runs", "seeds", "solved", *(m + end for m in measures for end in ("", "_low", "_high"))]
    )
    for label, runs in groups.items():
        results = [json.loads((job.folder / RESULT).read_bytes()) for job in runs]
        # A run that was never solved counts as slower than all others.
        values = np.array([[math.inf if r[m] is None else r[m] for m in measures] for r in results])
        solved, figures = int(np.isfinite(values[:, 0]).sum()), median_interval(values).T
        writer.writerow([label, len(runs), solved, *(f"{x:.6g}" for x in figures.flat)])
        cells = ("{:.4g} ({:.4g} to {:.4g})".format(*each) for each in figures)
        lines.append([label, f"{solved} of {len(runs)}", *cells])
    write_atomically(out / "sweep.csv", file.getvalue())
    _plot(groups, out / "sweep.png")
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def _plot(groups: dict[str, list[Job]], path: Path) -> None:
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes, column = figure.subplots(), "success"
    for label, runs in groups.items():
        tables = [
            list(csv.DictReader(io.StringIO((j.folder / "trials.csv").read_text()))) for j in runs
        ]
        column, length = "cost" if "cost" in tables[0][0] else "success", max(map(len, tables))
        curves = [_curve([float(row[column]) for row in table], length) for table in tables]
        middle, low, high = median_interval(np.array(curves))
        trials = np.arange(1, length + 1)
        (line,) = axes.plot(trials, middle, label=label.replace("$", r"\$"))
        axes.fill_between(trials, low, high, color=line.get_color(), alpha=0.15, linewidth=0)
    axes.set(xlabel="trial", ylabel=f"{column}, mean of the last {WINDOW} trials")
    axes.set_title(
        "Median over seeds, and its 95 % interval. A finished run keeps its last value.", size=10
    )
    axes.legend(frameon=False)
    figure.savefig(path, dpi=150)


def _curve(values: list[float], length: int) -> np.ndarray:
    sums = np.convolve(values, np.ones(WINDOW))[: len(values)]
    means = sums / np.minimum(np.arange(1, len(values) + 1), WINDOW)
    return np.pad(means, (0, length - len(means)), "edge")
