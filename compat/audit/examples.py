"""The rules' stored examples, carried over to a user's call."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np

from compat.audit.probes import ATTEMPTS, USUAL_DTYPE, Probe, Prober, further_tensors
from compat.cases.case import Case
from compat.cases.examples import stored_examples
from compat.check.session import Session
from compat.spec.calls import Ref
from compat.spec.features import Described, Features
from compat.spec.model import Mapping, Rule

VARIATIONS = 32  # of an example, to find one that shows its rule with the site's arguments
MAX_SPATIAL_AXES = 3


@dataclass(frozen=True)
class Example:
    given: dict[str, Any]
    shape: tuple[int, ...]
    further: dict[str, np.ndarray]

    def probes(self, prober: Prober) -> Iterator[Probe]:
        """The site's call on these tensors, and then on longer rows, with its open arguments from here."""
        defaults = {name: each.default for name, each in prober.signature.parameters.items()}
        whole = defaults | self.given
        # The site's own arguments may not go with the defaults, or with the shape.
        for wanted in (whole, self.given) if prober.open else (whole,):
            given = prober.arguments_like(wanted)
            shape = self.shape if self.further else _in_own_rank(prober, self.shape, given)
            if first := prober.plain(given, shape, self.further):
                yield first
                break
        else:
            drawn = (
                prober.plain(prober.arguments_like(whole)) for _ in range(ATTEMPTS if prober.open else 0)
            )
            yield from islice(filter(None, drawn), 1)
        *leading, length = shape
        if "size" in prober.open:  # the example may have a factor, or only a few samples
            given = prober.arguments_like(whole | {"size": (*leading[2:], 3 * length // 2)})
        for more in range(1, 1 if self.further else VARIATIONS):
            if not (probe := prober.plain(given, (*leading, length + more))):
                return
            yield probe


class Examples:
    """Those in float32."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._by_mapping: dict[str, dict[str, Example]] = {}

    def of(self, rule: Rule, prober: Prober) -> Example | None:
        return self._own(prober.mapping).get(rule.id) or self._borrowed(rule, prober)

    def _own(self, mapping: Mapping) -> dict[str, Example]:
        if mapping.key not in self._by_mapping:
            self._by_mapping[mapping.key] = {
                rule: self._example(mapping, case)
                for rule, case in stored_examples(self.session.catalog, mapping)
                if case.input.dtype.name == USUAL_DTYPE and case.input.ndim
            }
        return self._by_mapping[mapping.key]

    def _example(self, mapping: Mapping, case: Case) -> Example:
        """The smallest case often lacks a batch axis, and gets one."""
        features, further = self.session.setting.features(mapping, case), further_tensors(case)
        batch = () if further or features.get("batched", True) else (1,)
        given = {name: each for name, each in features.given.items() if not _is_mistake(mapping, name, each)}
        return Example(given, (*batch, *case.input.shape), further)

    def _borrowed(self, rule: Rule, prober: Prober) -> Example | None:
        """A fault that the target shares, or that aborts by chance, has examples in few of its mappings."""
        if rule.role != "fault" or not prober.open or not (dims := prober.settled.get("dims")):
            return None
        for other in self.session.catalog.mappings:
            faults, is_known = other.operator.faults, other.source in self.session.setting.source_signatures
            is_kin = is_known and rule.id in faults and faults[rule.id].place == rule.place
            if is_kin and (example := self._own(other).get(rule.id)) and not example.further:
                lengths = (1,) * dims + example.shape[2:]
                return replace(example, shape=example.shape[:2] + lengths[-dims:])
        return None


def _is_mistake(mapping: Mapping, name: str, value: Any) -> bool:
    """PyTorch lets some pass, such as a stride of 0. An unresolved argument is not taken for one."""
    invalid = factor.invalid if (factor := mapping.operator.domain.get(name)) else ()
    return type(value) is int and value <= 0 and any(each.text == str(value) for each in invalid)


def _in_own_rank(prober: Prober, shape: tuple[int, ...], given: dict[str, Any] | None) -> tuple[int, ...]:
    """Resizing takes several ranks, and the site's arguments may ask for another than an example's."""
    if given is None or prober.settled.get("dims") is not None:
        return shape
    lengths = (1,) * MAX_SPATIAL_AXES + tuple(each for each in shape[2:] if each != 1)
    others = ((*shape[:2], *lengths[-dims:]) for dims in range(1, MAX_SPATIAL_AXES + 1))
    for each in (shape, *others):
        tensors = {prober.signature.call[0].name: Described(each, USUAL_DTYPE)}
        arguments = given | {name: Ref(name) for name in tensors}
        if not Features(prober.mapping, prober.signature, arguments, tensors).get("invalid"):
            return each
    return shape
