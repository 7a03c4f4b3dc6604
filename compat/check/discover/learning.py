"""Covers the unexplained differences with conditions, the most frequent cause first."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from compat.check.discover.atoms import all_atoms, interpreted, numeric_columns
from compat.check.discover.columns import Column
from compat.check.discover.observing import SAMPLES, Look, Observation
from compat.check.discover.search import MIN_CASES, Condition, Search, excuses
from compat.check.session import Setting
from compat.spec.calls import show
from compat.spec.model import Mapping
from compat.spec.schema import KINDS
from compat.spec.translate import target_name
from compat.tensors import DTYPES

REFUSAL = Look("refuses", "forward", "output")
MAX_SEARCHES = 12  # for one look


@dataclass
class Lead:
    """Some of the differences of one look, and what they have in common."""

    look: Look
    condition: Condition | None  # None where none was found
    cases: np.ndarray  # a mask
    declaration: dict[str, Any] = field(default_factory=dict)  # the spec's short form, where it has one
    gives: str | None = None


class Learner:
    def __init__(self, setting: Setting, mapping: Mapping, observations: list[Observation]) -> None:
        self.setting, self.mapping, self.observations = setting, mapping, observations
        self.columns = numeric_columns(observations)
        self.search = Search(all_atoms(observations, self.columns), len(observations))

    def leads(self) -> list[Lead]:
        looks = {look for each in self.observations for look in each.surprises}
        ordered = sorted(looks, key=lambda look: (KINDS.index(look.kind), look))
        leads: list[Lead] = []
        limited = np.zeros(len(self.observations), bool)
        for look in ordered:
            leads += self._cover(look, limited)
            for lead in leads:
                if lead.look == REFUSAL and lead.condition:
                    limited |= lead.condition.bits != 0
        return leads

    def _cover(self, look: Look, limited: np.ndarray) -> Iterator[Lead]:
        surprises = [each.surprises.get(look) for each in self.observations]
        causes = np.array([each.cause if each else "" for each in surprises])
        elements = np.array([each.elements if each else 0 for each in surprises], np.uint32)
        agreeing = np.array([(look.kind, look.phase) in each.clear for each in self.observations])
        if look.kind == "accepts":  # past a limit, the target's refusal does not speak against the rule
            agreeing &= ~limited
        left = causes != ""
        if look == REFUSAL and agreeing.any():
            for text, declaration in self._declarations(agreeing):
                atom = interpreted(text, self.observations)
                inside = atom.bits != 0
                if (inside & left).sum() >= MIN_CASES and not (inside & agreeing).any():
                    yield Lead(look, Condition((atom,), atom.bits), inside & (causes != ""), declaration)
                    left = left & ~inside
        for _ in range(MAX_SEARCHES):
            if not left.any():
                return
            # An error message tells causes apart, so each is searched for by itself.
            group = left & (causes == Counter(causes[left]).most_common(1)[0][0])
            condition = self.search.best(group, elements, agreeing)
            cases = left & excuses(condition.bits, elements) if condition else group
            yield Lead(
                look, condition, cases, gives=self._gives(look, elements * cases) if condition else None
            )
            left = left & ~cases
            if condition:
                elements = elements & ~condition.bits
        if left.any():
            yield Lead(look, None, left)

    def _declarations(self, agreeing: np.ndarray) -> Iterator[tuple[str, dict[str, Any]]]:
        """The refusals that a spec has keys for, each with its condition."""
        accepted = [each.values for each, agrees in zip(self.observations, agreeing, strict=True) if agrees]
        ranks = sorted({each["rank"] for each in accepted})
        dtypes = sorted({each["dtype"] for each in accepted}, key=DTYPES.index)
        yield f"rank not in {ranks}", {"ranks": ranks}
        yield f"dtype not in {dtypes}", {"dtypes": dtypes}
        source = self.setting.source_signatures[self.mapping.source]
        target = self.setting.target_signatures[str(self.mapping.target)]
        for name, parameter in source.parameters.items():
            lacking = target_name(self.mapping, name, source, target) not in target.parameters
            if lacking and not parameter.required and name not in self.mapping.parameters:
                yield f"{name} != {show(parameter.default)}", {"parameters": {name: None}}

    def _gives(self, look: Look, elements: np.ndarray) -> str | None:
        """An expression for what the target returns at these elements, which makes the rule narrower."""
        got = next((each for each in self.columns if each.text == "got"), None)
        if look.kind != "values" or not got or not elements.any():
            return None
        chosen = np.unpackbits(elements.view(np.uint8)).reshape(-1, SAMPLES).astype(bool)

        def at_elements(column: Column) -> np.ndarray:
            return np.broadcast_to(column.values[..., 0], chosen.shape)[chosen]

        candidates: dict[str, Any] = {text: float(text) for text in ("0", "nan", "inf", "-inf")}
        for column in self.columns:
            if column.kind == "f" and not column.per_axis and column is not got:
                candidates |= {column.text: at_elements(column), f"-{column.text}": -at_elements(column)}
        returned = at_elements(got)
        fitting = (
            t for t, v in candidates.items() if ((returned == v) | (np.isnan(returned) & np.isnan(v))).all()
        )
        return next(fitting, None)
