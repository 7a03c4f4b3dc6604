"""How many of a traced input's samples and channels are run."""

import math
from collections.abc import Callable

MAX_INPUTS = 2**20
MAX_OUTPUTS = 2**19  # the oracle can work out so many with 64 taps each
FEW_CHANNELS = 4

Shape = tuple[int, ...]


def replayed_shape(shape: Shape, dims: int, outputs: int) -> Shape:
    """The last `dims` axes, which the call turns into so many `outputs`, stay as they are."""
    split = min(2, max(len(shape) - dims, 0))
    leading, sizes = list(shape[:split]), shape[split:]
    planes = min(MAX_INPUTS // max(math.prod(sizes), 1), max(MAX_OUTPUTS // max(outputs, 1), 2))
    # Some faults need a second sample or channel, so those go last.
    for least in (2, 1):
        for axis, size in enumerate(leading):
            if math.prod(leading) > planes:
                leading[axis] = max(min(least, size), size * planes // math.prod(leading))
    return (*leading, *sizes)


def under_same_rules(traced: Shape, small: Shape, dims: int, rules_on: Callable[[Shape], list[str]]) -> Shape:
    """The number of channels can pick a kernel, so `small` gets another if it falls under other rules."""
    if small == traced or (at := len(traced) - dims - 1) < 0:
        return small
    others = (
        (*(1,) * at, channels, *small[at + 1 :]) for channels in range(1, min(traced[at], FEW_CHANNELS) + 1)
    )
    wanted = rules_on(traced)
    return next((each for each in (small, *others) if rules_on(each) == wanted), small)
