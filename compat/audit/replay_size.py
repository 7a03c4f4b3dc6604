"""How many of a traced input's samples and channels are run."""

import math

MAX_INPUTS = 2**20
MAX_OUTPUTS = 2**19  # the oracle can work out so many with 64 taps each


def replayed_shape(shape: tuple[int, ...], dims: int, outputs: int) -> tuple[int, ...]:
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
