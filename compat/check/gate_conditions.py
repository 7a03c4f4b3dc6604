"""The condition of a baseline entry: a few plain facts that held in every case that showed its symptom.

It errs on the wide side, since a condition that is too narrow would fail the gate on the next seed.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from compat.spec.expression import expression
from compat.spec.features import Features
from compat.spec.functions import is_int

CASE_NAMES = ("dtype", "rank", "floating", "empty", "has_nan", "has_inf")
NOT_FINITE = "(has_nan or has_inf)"
MAX_CHANCE = 1e-7  # that a fact holds in all those cases by luck
MAX_FACTS = 3
MIN_PRECISION = 0.5


def facts(features: Features) -> frozenset[str]:
    """Those that hold for one case, in the condition language."""
    operator = features.mapping.operator
    parameters = [name for name in features.parameters if name not in operator.tensors]
    names = dict.fromkeys((*CASE_NAMES, *parameters, *operator.features, *features.mapping.features))
    drawn = {name for name, each in operator.features.items() if each.names & {"pick", "randint", "uniform"}}
    with np.errstate(all="ignore"):
        texts = [text for name in names if name not in drawn for text in _facts(name, features.get(name))]
        return frozenset(text for text in (*texts, NOT_FINITE) if expression(text).holds(features))


def _facts(name: str, value: Any) -> Iterator[str]:
    items = value if isinstance(value, tuple) and value else (value,)
    if all(isinstance(item, bool) for item in items):
        yield name if all(items) else f"not {name}"
    elif isinstance(value, str):
        yield f"{name} == {value!r}"
    elif all(map(is_int, items)):
        if value is items[0]:
            yield from (f"{name} == {value}", f"{name} > 1", f"{name} % 2 == {value % 2}")
        else:
            yield from (f"any({name} == {item})" for item in items)
            yield from (f"any({name} > 0)", f"any({name} > 1)")


def condition(showing: list[frozenset[str]], others: list[frozenset[str]]) -> str | None:
    """From the facts of the cases that show a symptom and of those that could have. None if none fits."""
    common, chosen = frozenset.intersection(*showing), list[str]()
    while common and others and len(chosen) < MAX_FACTS:
        left = {fact: [each for each in others if fact in each] for fact in common}
        best = min(common, key=lambda fact: (len(left[fact]), len(fact), fact))
        share = (len(showing) + len(left[best])) / (len(showing) + len(others))
        if share ** len(showing) > MAX_CHANCE or 2 * len(left[best]) > len(others):
            break
        chosen.append(best)
        others = left[best]
        if len(others) * 4 <= len(showing):
            break  # a further fact would only fit the cases that hide the symptom by luck
    precise = len(showing) >= MIN_PRECISION * (len(showing) + len(others))
    return " and ".join(chosen) if chosen and precise else None
