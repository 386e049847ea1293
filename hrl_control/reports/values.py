"""A planner's values at the end of a run, in its most frequent situations."""

from typing import Any

import numpy as np

from hrl_control.core.contract import Arrays
from hrl_control.planners.planner import MAX_SIGNALS
from hrl_control.planners.tabular.planner import read_table

MAX_ROWS = 40


def final_values(checkpoint: Arrays) -> dict[str, Any]:
    """Return the choices, as names or indices, and each situation with its values of them."""
    rows = _of_cells(checkpoint) if len(checkpoint.get("steps", ())) else _of_table(checkpoint)
    choices = list(dict.fromkeys(each for _, values in rows for each in values))[:MAX_SIGNALS]
    return {
        "choices": choices,
        "rows": [
            [name, [float(f"{values.get(each, np.nan):.3g}") for each in choices]]
            for name, values in rows
        ],
    }


def _of_cells(arrays: Arrays) -> list[tuple[str, dict[Any, float]]]:
    steps, values = arrays["steps"], arrays["values"] + arrays["barred"]
    visits = np.bincount(steps["next_cell"][~steps["terminal"]], minlength=len(values))
    common = np.argsort(-visits, kind="stable")[:MAX_ROWS]
    return [
        (" ".join(str(round(x)) for x in arrays["points"][cell]), dict(enumerate(values[cell])))
        for cell in sorted(common, key=lambda cell: -values[cell].max())
    ]


def _of_table(arrays: Arrays) -> list[tuple[str, dict[Any, float]]]:
    rows = read_table(arrays)[0]
    common = sorted(rows, key=lambda name: -sum(entry.tries for entry in rows[name].values()))
    return [
        (name.partition(" #")[0], {choice: e.value for choice, e in rows[name].items() if e.tries})
        for name in sorted(common[:MAX_ROWS])
    ]
