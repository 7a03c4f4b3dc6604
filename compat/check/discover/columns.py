"""The values of one numeric feature over all cases, as one array."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from compat.check.discover.observing import SAMPLES
from compat.spec.functions import SEQUENCES


@dataclass(frozen=True)
class Column:
    text: str
    values: np.ndarray  # by case, sample and axis; the last two have length 1 where they do not apply
    known: np.ndarray  # by case
    axes: np.ndarray  # by case: the length of its tuple, or 0 for a single number
    kind: str  # NumPy's letter for the widest type among the values: b, i or f

    @property
    def per_element(self) -> bool:
        return self.values.shape[1] > 1

    @property
    def per_axis(self) -> bool:
        return bool(self.axes.any())

    def distinct(self) -> np.ndarray:
        return np.unique(self.values[self.known])

    def fits(self, other: "Column") -> bool:
        """Whether the two can be compared axis by axis."""
        both = (self.axes > 0) & (other.axes > 0)
        widths = {self.values.shape[2], other.values.shape[2]} - {1}
        return self.kind == other.kind and len(widths) < 2 and bool((self.axes == other.axes)[both].all())

    def summaries(self) -> list["Column"]:
        """Single numbers made from a tuple."""
        if self.values.shape[2] == 1 or self.kind == "b":
            return []
        own = np.arange(self.values.shape[2]) < self.axes[:, None, None]
        made = {
            "{}[0]": self.values[..., 0],
            "{}[-1]": self.values[..., -1],
            "prod({})": np.prod(self.values, -1, where=own),
            "max({0}) - min({0})": np.ptp(self.values, -1),
        }
        single = replace(self, known=self.known & (self.axes > 0), axes=self.axes * 0)
        return [replace(single, text=t.format(self.text), values=v[..., None]) for t, v in made.items()]


def make_column(name: str, values: list[Any]) -> Column | None:
    """None for a feature that is never a number. A short tuple is filled up with its last item."""
    rows = {at: row for at, value in enumerate(values) if (row := _row(value)) is not None}
    if not rows:
        return None
    width = max(row.shape[1] for row in rows.values())
    samples = max(len(row) for row in rows.values())
    table = np.zeros((len(values), samples, width))
    known, axes = np.zeros(len(values), bool), np.zeros(len(values), int)
    for at, row in rows.items():
        table[at, :, : row.shape[1]], table[at, :, row.shape[1] :] = row, row[:, -1:]
        known[at], axes[at] = True, row.shape[1] * isinstance(values[at], SEQUENCES)
    kinds = {row.dtype.kind for row in rows.values()}
    return Column(name, table, known, axes, "f" if "f" in kinds else "b" if kinds == {"b"} else "i")


def _row(value: Any) -> np.ndarray | None:
    items = value if isinstance(value, SEQUENCES) else [value]
    if not items or not all(isinstance(item, int | float | np.ndarray | np.generic) for item in items):
        return None
    if any(isinstance(item, np.ndarray) for item in items):
        row = np.stack([np.broadcast_to(item, SAMPLES) for item in items], -1)
    else:
        row = np.array([items])
    return row if row.dtype.kind in "biuf" else None
