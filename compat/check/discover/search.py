"""A beam search for the shortest condition that separates cases that differ from cases that agree.

A condition scores the evidence for it (a log-likelihood ratio) less a price for each atom, so an atom
is only added where it explains more than one of thousands would by chance.
"""

from dataclasses import dataclass

import numpy as np

from compat.check.discover.atoms import Atom
from compat.check.discover.observing import ALL

MAX_ATOMS = 4
BEAM = 6
PRICE = 4.5  # of an atom of cost 1
NARROWNESS = 8.0  # the most that a condition gains by sparing the elements that agree
MIN_CASES = 2
MIN_PRECISION = 0.5


@dataclass(frozen=True)
class Condition:
    """Holds where all its atoms do; with none, always."""

    atoms: tuple[Atom, ...]
    bits: np.ndarray
    score: float = 0.0
    hits: int = 0
    false_alarms: int = 0


def excuses(bits: np.ndarray, elements: np.ndarray) -> np.ndarray:
    """By case: whether `bits` has all the elements that differ or, where there are none to name, any."""
    return (bits != 0) & (bits & elements == elements)


class Search:
    def __init__(self, atoms: list[Atom], cases: int) -> None:
        self.atoms = atoms
        self.bits = np.array([each.bits for each in atoms], np.uint32).reshape(len(atoms), cases)
        self.costs = np.array([each.cost for each in atoms])

    def best(self, differing: np.ndarray, elements: np.ndarray, agreeing: np.ndarray) -> Condition | None:
        """The arguments are by case. A case that is in neither mask does not count."""
        hits, false_alarms = int(differing.sum()), int(agreeing.sum())
        always = Condition((), np.full(len(differing), ALL, np.uint32), 0.0, hits, false_alarms)
        found, beam = [always], [always]
        for _ in range(MAX_ATOMS):
            longer = [
                new for each in beam for new in self._extend(each, always, differing, elements, agreeing)
            ]
            longer.sort(key=lambda each: -each.score)
            distinct = {each.bits.tobytes(): each for each in reversed(longer)}.values()
            beam = sorted(distinct, key=lambda each: -each.score)[:BEAM]
            found += beam
        usable = [
            each
            for each in found
            if each.score >= 0
            and each.hits >= max(MIN_CASES, MIN_PRECISION * (each.hits + each.false_alarms))
        ]
        return max(usable, key=lambda each: each.score, default=None)

    def _extend(
        self,
        start: Condition,
        always: Condition,
        differing: np.ndarray,
        elements: np.ndarray,
        agreeing: np.ndarray,
    ) -> list[Condition]:
        inside = np.flatnonzero(differing & excuses(start.bits, elements))
        outside = np.flatnonzero(agreeing & (start.bits != 0))
        named, wanted = self.bits[:, inside] & start.bits[inside], elements[inside]
        excused = excuses(named, wanted)
        hits = excused.sum(1)
        false_alarms = np.count_nonzero(self.bits[:, outside] & start.bits[outside], axis=1)
        exact = (excused & (named == wanted) & (wanted != ALL)).sum(1) / always.hits
        costs = self.costs + sum(each.cost for each in start.atoms)
        scores = evidence(hits, false_alarms, always.hits, always.false_alarms)
        scores += NARROWNESS * exact - PRICE * costs
        order = np.argsort(-scores, kind="stable")
        return [
            Condition(
                (*start.atoms, self.atoms[at]),
                start.bits & self.bits[at],
                scores[at],
                hits[at],
                false_alarms[at],
            )
            for at in order[hits[order] >= MIN_CASES][:BEAM]
        ]


def evidence(hits: np.ndarray, false_alarms: np.ndarray, differing: int, agreeing: int) -> np.ndarray:
    """How unlikely so many hits are among cases drawn blindly, in natural logarithms."""
    inside, total = hits + false_alarms, differing + agreeing

    def term(count: np.ndarray, overall: int) -> np.ndarray:
        return count * np.log(np.maximum(count * total, 1) / np.maximum(inside * overall, 1))

    enriched = hits * total > inside * differing
    return np.where(enriched, term(hits, differing) + term(false_alarms, agreeing), 0.0)
