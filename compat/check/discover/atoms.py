"""The simple conditions that the search joins, each with the cases and elements at which it holds."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import Any

import numpy as np

from compat.check.discover.columns import Column, make_column
from compat.check.discover.observing import Observation, pack
from compat.spec.expression import expression
from compat.spec.features import UNKNOWN
from compat.spec.functions import SEQUENCES

FEW = 8  # distinct values, for each to get a condition of its own
POWERS_OF_TWO = [2**power for power in range(4, 17)]
SCALES = [1e-30, 1e-6, 1e2, 1e4, 1e9, 1e18, 1e30]
RELATIONS: dict[str, tuple[Any, str]] = {
    "==": (np.equal, "!="),
    ">": (np.greater, "<="),
    "<": (np.less, ">="),
}


@dataclass(frozen=True)
class Atom:
    text: str
    opposite: str
    cost: float  # 1 for the simplest; more for one of a large family, where some fit by chance
    bits: np.ndarray  # by case, a bit for each sampled element
    per_element: bool = False


def numeric_columns(observations: list[Observation]) -> list[Column]:
    columns = (make_column(name, values) for name, values in _by_feature(observations).items())
    return [each for each in columns if each]


def _by_feature(observations: list[Observation]) -> dict[str, list[Any]]:
    names = {name: None for each in observations for name in each.values}
    return {name: [each.values.get(name, UNKNOWN) for each in observations] for name in names}


def interpreted(text: str, observations: list[Observation]) -> Atom:
    """Slower than the atoms below, but for any condition on the call."""
    holds = [expression(text).holds(each.values) is True for each in observations]
    return Atom(text, f"not ({text})", 1, pack(np.array(holds)[:, None]))


@np.errstate(all="ignore")
def all_atoms(observations: list[Observation], columns: list[Column]) -> list[Atom]:
    """Of those that hold in the same places, the simplest."""
    atoms = [atom for name, values in _by_feature(observations).items() for atom in _forms(name, values)]
    # What the target returns is no condition: it would fit any fault.
    varying = [each for each in columns if each.text != "got" and len(each.distinct()) > 1]
    for column in varying:
        atoms += _thresholds(column, 1)
        atoms += [atom for summary in column.summaries() for atom in _thresholds(summary, 1.5)]
    atoms += _pairs([each for each in varying if each.kind != "b"])
    simplest: dict[bytes, Atom] = {}
    for atom in sorted(atoms, key=lambda each: each.cost):
        if atom.bits.any():
            simplest.setdefault(atom.bits.tobytes(), atom)
    return list(simplest.values())


def _forms(name: str, values: list[Any]) -> Iterator[Atom]:
    """Words, and the ways to spell an argument."""
    tests: dict[tuple[str, str], Any] = {
        (f"{name} is None", f"{name} is not None"): lambda value: value is None,
        (f"is_sequence({name})", f"not is_sequence({name})"): lambda value: isinstance(value, SEQUENCES),
        (f"is_list({name})", f"not is_list({name})"): lambda value: isinstance(value, list),
        (f"any(is_none({name}))", f"not any(is_none({name}))"): lambda value: (
            isinstance(value, SEQUENCES) and any(item is None for item in value)
        ),
    }
    for word in sorted({value for value in values if isinstance(value, str)}):
        tests[f"{name} == {word!r}", f"{name} != {word!r}"] = lambda value, word=word: value == word
    known = np.array([value is not UNKNOWN for value in values])
    for (text, opposite), test in tests.items():
        if (holds := np.array(list(map(test, values)), bool)).any() and not holds[known].all():
            yield Atom(text, opposite, 1.05, pack(holds[:, None]))
            yield Atom(opposite, text, 1.05, pack((known & ~holds)[:, None]))


def _both_ways(text: str, opposite: str, holds: np.ndarray, cost: float, *columns: Column) -> Iterator[Atom]:
    """A test and its opposite; for tuples, on any axis and on all."""
    known = np.logical_and.reduce([each.known for each in columns])[:, None]
    per_element, per_axis = any(c.per_element for c in columns), any(c.per_axis for c in columns)
    cost += 0.1 * per_element + 0.02 * per_axis
    for yes, no, mask in ((text, opposite, holds), (opposite, text, ~holds)):
        if not per_axis:
            yield Atom(yes, no, cost, pack(mask[..., 0] & known), per_element)
            continue
        if yes.startswith("not "):  # `not` takes a whole tuple, so it has to go outside
            some, every = (f"not all({no})", f"all({no})"), (f"not any({no})", f"any({no})")
        elif no.startswith("not "):
            some, every = (f"any({yes})", f"not any({yes})"), (f"all({yes})", f"not all({yes})")
        else:
            some, every = (f"any({yes})", f"all({no})"), (f"all({yes})", f"any({no})")
        yield Atom(*some, cost, pack(mask.any(-1) & known), per_element)
        yield Atom(*every, cost, pack(mask.all(-1) & known), per_element)


def _compared(left: str, relation: str, right: str, a: Any, b: Any, cost: float, *columns: Column) -> Any:
    test, opposite = RELATIONS[relation]
    text = f"{left} {relation} {right}"
    unordered = relation != "==" and (np.isnan(a).any() or np.isnan(b).any())  # NaN is not `<=` either
    negation = f"not {text}" if unordered else f"{left} {opposite} {right}"
    return _both_ways(text, negation, test(a, b), cost, *columns)


def _thresholds(column: Column, cost: float) -> Iterator[Atom]:
    name, values, distinct = column.text, column.values, column.distinct()

    def compared(left: str, array: np.ndarray, relation: str, number: float, extra: float) -> Iterator[Atom]:
        right = str(int(number)) if float(number).is_integer() and abs(number) < 1e6 else repr(float(number))
        return _compared(left, relation, right, array, number, cost + extra, column)

    if column.kind == "b":
        yield from _both_ways(name, f"not {name}", values != 0, cost, column)
        return
    for relation in RELATIONS:
        yield from compared(name, values, relation, 0, 0.1)
        yield from compared(name, values, relation, 1, 0.15)
    for number in distinct[~np.isnan(distinct)] if len(distinct) <= FEW else ():
        yield from compared(name, values, "==", number, 0.2)
    if column.kind == "i":
        for number in (
            *distinct[: 2 * FEW],
            *(each for each in POWERS_OF_TWO if each < distinct.max(initial=0)),
        ):
            yield from compared(name, values, ">", number, 0.4)
        if name.isidentifier():
            yield from compared(f"{name} % 2", values % 2, "==", 0, 0.4)
        return
    for test in (np.isnan, np.isinf, np.isfinite):
        text = f"{test.__name__}({name})"
        yield from _both_ways(text, f"not {text}", test(values), cost + 0.1, column)
    for number in (np.inf, -np.inf):
        yield from compared(name, values, "==", number, 0.1)
    for number in SCALES:
        yield from compared(f"abs({name})", abs(values), ">", number, 0.5)
    if name.isidentifier():
        yield from compared(f"{name} % 1", values % 1, "==", 0, 0.4)
        yield from compared(f"{name} % 1", values % 1, "==", 0.5, 0.5)


def _pairs(columns: list[Column]) -> Iterator[Atom]:
    for a, b in combinations(columns, 2):
        # Between floats, only a limit or another value of the same element means something.
        if a.fits(b) and (a.kind == "i" or _comparable(a, b)):
            for relation in RELATIONS:
                yield from _compared(a.text, relation, b.text, a.values, b.values, 2.2, a, b)
    for a, b in permutations([each for each in columns if each.kind == "i" and not each.per_element], 2):
        if a.fits(b):
            divisor = Column(b.text, b.values, b.known & (b.values != 0).all((1, 2)), b.axes, b.kind)
            yield from _compared(f"{a.text} % {b.text}", "==", "0", a.values % b.values, 0, 2.3, a, divisor)


def _comparable(a: Column, b: Column) -> bool:
    if a.per_element and b.per_element:
        return a.per_axis == b.per_axis
    return any(not each.per_element and len(each.distinct()) <= FEW for each in (a, b))
