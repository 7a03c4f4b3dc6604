"""One trial for the terminal: its calls, and the differing elements side by side."""

from typing import Any

import numpy as np
from rich.console import RenderableType

from compat.check.session import Setting
from compat.check.trial import Difference, Trial
from compat.report.console import table, text
from compat.report.wording import departure, extent, side_names
from compat.tensors import plain_values

MAX_ROWS = 6
MAX_INPUT_VALUES = 16
MAX_MESSAGE = 300
Row = tuple[str, RenderableType]


def numbers(array: np.ndarray) -> list[str]:
    return [str(value).removesuffix(".0") for value in plain_values(array)]


def call_rows(trial: Trial, setting: Setting) -> list[Row]:
    names = side_names(setting)
    rows: list[Row] = [(names["source"], str(trial.case.call)), (names["target"], str(trial.target_call))]
    for name, array in trial.case.tensors.items():
        values = f" [{', '.join(numbers(array))}]" if 0 < array.size <= MAX_INPUT_VALUES else ""
        rows.append((name, f"{array.dtype.name} {'x'.join(map(str, array.shape))}{values}"))
    return rows


def result_rows(trial: Trial, difference: Difference, setting: Setting) -> list[Row]:
    if not trial.measured:
        return [("result", difference.message)]
    summary = extent(difference)
    if len(summary) > MAX_MESSAGE:
        summary = summary[:MAX_MESSAGE] + " ..."
    if difference.kind == "accepts":
        return [("result", f"only {side_names(setting)['source']} refuses: {summary}")]
    if difference.mask is None:
        return [("result", summary)]
    summary = "; ".join(filter(None, (summary, departure(difference.departs, setting))))
    return [("result", summary), ("", _side_by_side(trial, difference, setting))]


def _side_by_side(trial: Trial, difference: Difference, setting: Setting) -> RenderableType:
    assert difference.mask is not None
    arrays = dict(zip(side_names(setting).values(), trial.arrays(difference), strict=True))
    oracle = trial.oracle.get(difference.part)
    if oracle is not None and oracle.shape == difference.mask.shape:
        with np.errstate(all="ignore"):
            arrays["oracle"] = oracle.astype(trial.arrays(difference)[0].dtype)
    small = difference.mask.size <= MAX_ROWS
    places: Any = np.argwhere(difference.mask | small)
    rows = table("at", *arrays)
    for place in map(tuple, places[:MAX_ROWS]):
        cells = [numbers(np.asarray(array[place]))[0] for array in arrays.values()]
        style = "bold" if difference.mask[place] else "dim"
        rows.add_row(text(",".join(map(str, place)), "dim"), *(text(cell, style) for cell in cells))
    if len(places) > MAX_ROWS:
        rows.add_row(text(f"{len(places) - MAX_ROWS:,} more", "dim"))
    return rows
