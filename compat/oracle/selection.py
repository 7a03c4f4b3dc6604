"""Operators that copy elements. They are exact."""

import math
from collections.abc import Sequence

import numpy as np

from compat.oracle.expected import Declined, Estimate, Expected, gradient_sum
from compat.oracle.windows import PADDING, Windows, check_size


def routed(windows: Windows, per_tap: np.ndarray, used: np.ndarray) -> Estimate:
    """The gradient of the input, from each tap's share."""
    per_tap = np.where(used, per_tap, 0)
    return gradient_sum(windows.dtype, *map(windows.scatter, (used, per_tap, abs(per_tap))))


def maximum(windows: Windows, leading_nan_only: bool = False) -> Expected:
    """The first of the largest elements. A NaN beats them all, and the last NaN the earlier ones."""
    values, inside = windows.values, windows.inside
    if leading_nan_only:
        values = np.where((values != values) & (inside.cumsum(-1) > 1), -np.inf, values)
    lowest = -np.inf if values.dtype.kind == "f" else np.iinfo(values.dtype).min
    top = np.max(values, -1, where=inside, initial=lowest)
    is_nan = values != values
    last_nan = values.shape[-1] - 1 - is_nan[..., ::-1].argmax(-1)
    largest = inside & (is_nan | (values == top[..., None]))
    tap = np.where(is_nan.any(-1), last_nan, largest.argmax(-1))[..., None]
    chosen = np.arange(values.shape[-1]) == tap
    return Expected(
        Estimate(windows.shaped(top)),
        windows.shaped(np.take_along_axis(windows.index, tap, -1)[..., 0]),
        lambda upstream: {"input": routed(windows, windows.per_output(upstream), chosen)},
        windows.reach,
        windows.features(),
        lambda indices: windows.shaped((largest & (windows.index == windows.per_output(indices))).any(-1)),
    )


def copied(windows: Windows) -> Expected:
    """Windows of one element."""
    return Expected(
        Estimate(windows.shaped(windows.values[..., 0])),
        None,
        lambda upstream: {"input": routed(windows, windows.per_output(upstream), windows.inside)},
        windows.reach,
        windows.features(),
    )


def max_unpool(
    input: np.ndarray, indices: np.ndarray, outputs: Sequence[int], *, preferred: np.ndarray | None = None
) -> Expected:
    """Each element goes to the place that its index names; where two name one place, the later stays."""
    dims, size = len(outputs), math.prod(outputs)
    planes, count = math.prod(input.shape[:-dims]), math.prod(input.shape[-dims:])
    if indices.shape != input.shape or ((indices < 0) | (indices >= size)).any():
        raise Declined("an index lies outside the output")
    check_size(planes, size)
    plane, places = np.arange(planes)[:, None], indices.reshape(planes, count)
    index = np.full((planes, size), PADDING)
    np.maximum.at(index, (plane, places), np.arange(count))

    def gathered(per_output: np.ndarray) -> np.ndarray:
        return per_output.reshape(planes, size)[plane, places].reshape(input.shape)

    if preferred is not None:
        wanted = gathered(preferred)
        rows, columns = (
            ((input == wanted) | (input != input) & (wanted != wanted)).reshape(planes, count).nonzero()
        )
        index[rows, places[rows, columns]] = columns
    forward = copied(Windows(input, dims, index[..., None], outputs))

    # As in PyTorch, an element that was overwritten still receives the gradient of its place.
    def writers() -> np.ndarray:
        counts = np.zeros((planes, size), int)
        np.add.at(counts, (plane, places), 1)
        return counts.reshape(forward.output.value.shape)

    return Expected(
        forward.output,
        None,
        lambda upstream: {"input": Estimate(gathered(upstream))},
        lambda name, mask: gathered(mask),
        forward.elements | {"window_size": writers},
    )
