"""Shapes that a domain's small random sizes do not reach: every short length, vector widths, large planes.

Kernels have paths of their own for these: a tail after the last full vector, a block of channels, a split
between threads, an index in a narrow type.
"""

import random
from dataclasses import dataclass, replace

LENGTHS = (*range(7, 34), 48, 63, 64, 65, 128, 129, 256, 257)
CHANNELS = (3, 4, 8, 9, 16, 17, 33, 65)
BATCHES = (3, 4, 5, 9, 17)
SQUARES = (7, 8, 14, 16)
LARGE = {1: (66_001,), 2: (259, 257), 3: (37, 43, 42)}  # by the number of axes; each just past 2**16
LARGE_CASES = 3
INTEGERS = ("int8", "int16", "int32", "int64", "uint8")
LONG_SUMS = (840, 4200)  # multiples of every small output size


@dataclass(frozen=True)
class Sweep:
    """Replaces sizes of a shape of the form (batch, channels, ...). None leaves one as it is."""

    batch: int | None = None
    channels: int | None = None
    first: int | None = None  # of the other axes, if there are several
    last: int | None = None
    square: int | None = None
    large: int | None = None  # its number among the large cases
    fill: str | None = None  # this and the dtype hold only if the domain has them
    dtype: str | None = None

    def __call__(self, shape: tuple[int, ...]) -> tuple[int, ...]:
        if not isinstance(shape, tuple | list) or not shape:
            return shape
        if len(shape) < 3:
            return (*shape[:-1], self.last or shape[-1])
        batch, channels, *sizes = shape
        if self.large is not None:
            return (1, 1, *LARGE.get(len(sizes), sizes))
        sizes = [self.square or size for size in sizes]
        sizes[0] = self.first or sizes[0]
        sizes[-1] = self.last or sizes[-1]
        return (self.batch or batch, self.channels or channels, *sizes)


def sweeps(order: random.Random) -> list[Sweep]:
    """Each length is the last axis of one case and, if it is short, the first of another."""
    short = [length for length in LENGTHS if length <= 33]
    firsts = order.sample(short, len(short))
    small = [
        *(Sweep(first=firsts.pop() if last in short else None, last=last) for last in LENGTHS),
        *(Sweep(channels=each) for each in CHANNELS),
        *(Sweep(batch=each) for each in BATCHES),
        *(Sweep(square=each) for each in SQUARES),
    ]
    return [
        *(Sweep(large=number) for number in range(LARGE_CASES)),
        Sweep(large=1, dtype="float16"),  # a kernel for 16 bits may count in 16 bits too
        # With so many windows, a few equal values give every arrangement of ties.
        *(replace(each, fill="ties") if at % 3 == 2 else each for at, each in enumerate(small)),
        # A sum that is kept in float16 stops growing.
        *(Sweep(last=length, fill="positive", dtype="float16") for length in LONG_SUMS),
        # Only an integer of full width shows a detour through a float, or the wrong sign.
        *(Sweep(channels=4, fill="huge", dtype=each) for each in INTEGERS),
    ]
