"""Pairs the calls of an original's trace with those of its port."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from compat.audit.traces import Traced, TraceError

MAX_PAIRINGS = 4_000_000  # 2,000 distinct calls on each side
FAMILIES = {  # the first that fits a name, in lower case and without underscores
    "unpool": "unpool",
    "fractional": "fractional",
    "lp": "lppool",
    "max": "max",
    "average": "avg",
    "grid": "gridsampl",
    "resize": "interpolate|upsampl|resize",
}


class Features(NamedTuple):
    family: str
    is_adaptive: bool
    shape: tuple[int, ...]  # without the batch, which the two runs need not share
    first_argument: str  # the kernel or the size


@dataclass
class Alignment:
    pairs: list[tuple[Traced, Traced]]
    only_original: list[Traced]
    only_port: list[Traced]


def features(call: Traced) -> Features:
    name = re.sub(r"_|\dd", "", call.api.rpartition(".")[2].lower())
    family = next((family for family, words in FAMILIES.items() if re.search(words, name)), name)
    args, kwargs = (call.init or call.call).decoded()
    first = next(iter((*args, *kwargs.values())[0 if call.init else 1 :]), None)
    if isinstance(first, tuple | list):
        first = first[0] if len(set(map(repr, first))) == 1 else tuple(first)
    tensor = call.unpadded_input
    return Features(family, "adaptive" in name, tensor.shape[1:] if tensor else (), repr(first))


def likeness(original: Features, port: Features) -> int:
    """0 if they cannot be a pair. Sizes may drift, since one wrong output shape changes all later ones."""
    if original.family != port.family or len(original.shape) != len(port.shape) or not original.shape:
        return 0
    same_shape, same_argument = original.shape == port.shape, original.first_argument == port.first_argument
    if original.is_adaptive != port.is_adaptive:
        return 2 * same_shape
    is_close = all(abs(a - b) <= 2 + max(a, b) // 8 for a, b in zip(original.shape, port.shape, strict=True))
    same_channels = original.shape[0] == port.shape[0]
    if not (is_close or same_channels):
        return 0
    return 2 + 4 * same_shape + 2 * same_channels + is_close + 2 * same_argument


def align(original: list[Traced], port: list[Traced]) -> Alignment:
    if len(original) * len(port) > MAX_PAIRINGS:
        raise TraceError(
            f"{len(original)} and {len(port)} distinct calls are too many to align; trace a shorter run"
        )
    left, right = [features(call) for call in original], [features(call) for call in port]
    pairs = _in_order(left, right)
    # A call whose exact match waits elsewhere is in a branch that the port runs in another order.
    exact = [(i, j) for i, j in pairs if left[i] == right[j]]
    waiting = (Counter(left) - Counter(left[i] for i, _ in exact)) & (
        Counter(right) - Counter(right[j] for _, j in exact)
    )
    pairs = [(i, j) for i, j in pairs if left[i] == right[j] or not (waiting[left[i]] or waiting[right[j]])]
    for side, (own, other) in enumerate(((left, right), (right, left))):
        for at in sorted(set(range(len(own))) - {pair[side] for pair in pairs}):
            taken = {pair[1 - side] for pair in pairs}
            # One line can stand for several, so a match may be taken; a maximum ported as an average may not.
            matches = [n for n, each in enumerate(other) if each == own[at]] or [
                n
                for n, each in enumerate(other)
                if n not in taken
                and each[1:] == own[at][1:]
                and {each.family, own[at].family} == {"max", "average"}
            ]
            if matches:
                match = min(matches, key=lambda n: (n in taken, abs(n - at)))
                pairs.append((match, at) if side else (at, match))
    paired_left, paired_right = ({pair[side] for pair in pairs} for side in (0, 1))
    return Alignment(
        [(original[i], port[j]) for i, j in sorted(pairs, key=lambda pair: pair[::-1])],
        [call for i, call in enumerate(original) if i not in paired_left],
        [call for j, call in enumerate(port) if j not in paired_right],
    )


def _in_order(left: list[Features], right: list[Features]) -> list[tuple[int, int]]:
    """The pairs, in the order of both traces, with the greatest total likeness (Needleman-Wunsch)."""
    best = [[0] * (len(right) + 1) for _ in range(len(left) + 1)]
    for i in reversed(range(len(left))):
        row, below = best[i], best[i + 1]
        for j in reversed(range(len(right))):
            row[j] = max(below[j], row[j + 1], below[j + 1] + likeness(left[i], right[j]))
    pairs, i, j = [], 0, 0
    while i < len(left) and j < len(right):
        score = likeness(left[i], right[j])
        if score and best[i][j] == best[i + 1][j + 1] + score:
            pairs.append((i, j))
            i, j = i + 1, j + 1
        elif best[i][j] == best[i + 1][j]:
            i += 1
        else:
            j += 1
    return pairs
