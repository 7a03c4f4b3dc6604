"""Values for the unknowns of an argument, so that it comes out near a value from the domain."""

import math
import random
from bisect import bisect_left
from functools import partial
from typing import Any

from compat.audit.scan.values import FAILURES, Unknown, leaves, substitute, unknowns

SEARCHED = range(1, 2**16)


class Guesses(dict[Unknown, Any]):
    """An unknown keeps its first value, so that `k` and `k // 2` stay in step."""

    def __init__(self, source: random.Random) -> None:
        self._random = source

    def match(self, pattern: Any, value: Any, is_part: bool = False) -> None:
        if isinstance(pattern, tuple | list):
            parts = value if isinstance(value, tuple | list) and value else (value,)
            for at in reversed(range(len(pattern))):  # a long axis is mostly the last
                self.match(pattern[at], parts[at % len(parts)], True)
        elif isinstance(pattern, Unknown) and not (is_part and value in (None, (), [])):
            self.setdefault(pattern, value)
        elif free := [each for each in unknowns(pattern) if each not in self]:
            self.update({each: self._random.randint(1, 9) for each in free})
            numbers = (leaf for leaf in leaves(value) if type(leaf) in (int, float) and 0 < leaf < math.inf)
            self._solve(pattern, free, next(numbers, None) or self._random.randint(1, 9))

    def _solve(self, formula: Any, free: list[Unknown], goal: float) -> None:
        """Small numbers alone would make `n // 16` always 0, and `a / b` seldom whole."""
        if isinstance(goal, float) and len(free) == 1 and self._random.random() < 0.5:
            self[free[0]] = goal  # it may be a fraction itself
            return
        for unknown in free:
            excess = partial(self._excess, formula, goal, unknown)
            rising = SEARCHED[bisect_left(SEARCHED, 0.0, hi=len(SEARCHED) - 1, key=excess)]
            error, self[unknown] = min((abs(excess(each)), each) for each in (self[unknown], rising))
            if not error:
                return

    def _excess(self, formula: Any, goal: float, unknown: Unknown, value: int) -> float:
        try:
            return float(substitute(formula, self | {unknown: value})) - goal
        except FAILURES:
            return math.inf
