"""Cases for a user's call: its own arguments, with shapes and unresolved values from the domain."""

import math
import random
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice
from typing import Any

import numpy as np

from compat.audit.guesses import Guesses
from compat.audit.questions import Way
from compat.audit.replay_size import replayed_shape, under_same_rules
from compat.audit.scan.values import FAILURES, Unknown, leaves, substitute, unknowns
from compat.cases.case import Case
from compat.cases.drawing import Choose, draw_arguments, draw_case, factors
from compat.errors import InputError
from compat.spec.calls import Ref, Signature
from compat.spec.expression import Expression, Undefined
from compat.spec.features import UNKNOWN, Described, Features
from compat.spec.functions import alike
from compat.spec.model import Mapping
from compat.spec.schema import FactorEntry
from compat.tensors import FLOATS, MAX_ELEMENTS, is_floating

USUAL_DTYPE = "float32"
PLAIN: dict[str, Any] = {"dtype": USUAL_DTYPE, "fill": "normal"}
USUAL_FILLS = ("normal", "normal", "relu")
TRACED_FLOAT_FILLS = ("normal", "negative", "relu")  # so few cases of a small shape can miss one sign
INTEGER_FILLS = {"zeros": ("constant", 0), "negative values": "negative"}
UNUSUAL: dict[str, list[dict[str, Any]]] = {
    "NaN": [{"fill": ("special", math.nan, place)} for place in ("some", "first")],
    "infinities": [{"fill": ("special", sign * math.inf, "all" if sign < 0 else "some")} for sign in (-1, 1)],
    "an empty batch": [{"batch": (0,)}],
    "input without a batch axis": [{"batch": ()}],
    **{dtype: [{"dtype": dtype}] for dtype in ("float16", "bfloat16", "float64")},
    "integers": [
        {"dtype": dtype, "fill": fill}
        for dtype in ("uint8", "int64")
        for fill in ("normal", *INTEGER_FILLS.values())
    ],
}
ODD_SHARE = 0.35
ATTEMPTS = 6  # for each case, to find one that PyTorch accepts
MOST_ATTEMPTS = 240  # to find the first few
MIN_CASES = 4
CASES_OFF_DEFAULT = 2  # for each open argument
MAX_GUESSED_SIZE = 4096  # of an output axis that the code leaves open
HUGE_AXIS = 1000
ELEMENT_BUDGET = 2**21  # of inputs and outputs: a call with large sizes gets fewer cases
MAX_DRAWN_ELEMENTS = 2**22


@dataclass(eq=False)
class Probe:
    way: Way
    case: Case
    signature: Signature
    features: Features
    unusual: str | None = None  # a key of UNUSUAL, or words for the values that it was made to have

    @property
    def given(self) -> dict[str, Any]:
        return self.features.given

    def is_off_default(self, name: str) -> bool:
        return not alike(self.features.argument(name), self.signature.parameters[name].default)

    def settled(self) -> Features:
        return arguments_only(self.features.mapping, self.signature, self.way)


class Prober:
    """The same seed and call give the same cases, whatever else is audited."""

    def __init__(self, mapping: Mapping, signature: Signature, way: Way, seed: int) -> None:
        self.mapping, self.signature, self.way = mapping, signature, way
        self.random = random.Random(f"{seed} {mapping.source} {way.given}")
        self.values = np.random.default_rng(zlib.crc32(f"{seed} {way.given}".encode(errors="replace")))
        self.obstacle = "No input could be made for these arguments."
        self.is_refused, self.elements = False, 0
        self.open = [name for name, value in way.given.items() if unknowns(value)]
        self.written = [each for value in way.given.values() for each in leaves(value) if each]
        self.settled = arguments_only(mapping, signature, way)
        self.drawn = factors(mapping, signature).keys()
        whole = [way.given[name] for name in self.open if name in self.drawn]
        # Unknowns that are whole arguments, each used once, are simply drawn from the domain.
        self.is_simple = all(isinstance(each, Unknown) for each in whole) and (
            len(set(whole)) == len(self.open)
        )

    def usual(self, count: int) -> Iterator[Probe]:
        found = 0
        if reason := self.settled.get("invalid"):
            self._note_refusal(reason)
            return
        fills = TRACED_FLOAT_FILLS if self._traced().get("dtype") in FLOATS else USUAL_FILLS
        for attempt in range(max(count * ATTEMPTS, MOST_ATTEMPTS)):
            fixed = {"dtype": USUAL_DTYPE, "fill": fills[found % len(fills)]} | self._traced()
            # The first cases are plain ones, which make the best examples.
            is_plain = (found < 2 and attempt < 2 * ATTEMPTS) or (self.way.tensors and not self.open)
            odd_share = 0 if is_plain else ODD_SHARE
            probe = self._draw(self._arguments(odd_share), fixed, odd_share)
            if probe and (self.way.tensors or self._is_usual(probe)):
                yield probe
                found += 1
            is_spent = self.elements > ELEMENT_BUDGET or attempt > count * ATTEMPTS
            if found == count or (found >= MIN_CASES and is_spent):
                return
            if not found and (self.elements > 10 * ELEMENT_BUDGET or (self.way.tensors and attempt >= 2)):
                return

    def _is_usual(self, probe: Probe) -> bool:
        outputs = _output_sizes(probe.features)
        if self.open:
            has_usual_size = all(0 < size <= MAX_GUESSED_SIZE for size in outputs if size not in self.written)
        else:
            has_usual_size = 0 not in outputs or self._asks_for_nothing(probe)
        return _is_tame(probe) and has_usual_size and probe.features.get("batched", True)

    def _asks_for_nothing(self, probe: Probe) -> bool:
        """Whether the user's own arguments leave the output empty, however large the input."""
        huge = np.broadcast_to(probe.case.input.dtype.type(0), (HUGE_AXIS,) * probe.case.input.ndim)
        tensors = probe.case.tensors | {next(iter(probe.case.tensors)): huge}
        return 0 in _output_sizes(Features(self.mapping, self.signature, probe.given, tensors))

    def arguments_like(self, wanted: dict[str, Any]) -> dict[str, Any] | None:
        """The site's arguments, with the open ones as near to `wanted` as its code allows."""
        return self._arguments(0, wanted)

    def plain(
        self,
        given: dict[str, Any] | None,
        shape: tuple[int, ...] | None = None,
        further: dict[str, np.ndarray] | None = None,
    ) -> Probe | None:
        probe = self._draw(given, PLAIN | ({"shape": shape} if shape else {}), 0, tensors=further)
        return probe if probe and self._is_usual(probe) else None

    def reshaped(self, base: Probe, shape: tuple[int, ...]) -> Probe | None:
        probe = self._draw(base.given, PLAIN | {"shape": shape}, 0)
        return probe if probe and _is_tame(probe) and 0 not in _output_sizes(probe.features) else None

    def unusual(self, base: Probe, what: str) -> Iterator[Probe]:
        """The call of `base` on input that few models meet. A trace settles the shape and the dtype."""
        for change in UNUSUAL[what]:
            if self.way.tensors and change.keys() != {"fill"}:
                continue
            fixed = PLAIN | {"shape": base.case.input.shape} | change
            if "batch" in fixed:
                fixed["shape"] = (*fixed.pop("batch"), *base.case.input.shape[1:])
            if probe := self._draw(base.given, fixed | self._traced(), 0):
                probe.unusual = what
                yield probe

    def traced(self, fills: Sequence[str]) -> dict[str, Probe]:
        """The cases share their further tensors, so that the fill alone explains a difference among them."""
        probes: dict[str, Probe] = {}
        further: dict[str, np.ndarray] = {}
        for fill in fills:
            if probe := self._draw(self._arguments(0), self._traced() | {"fill": fill}, 0, tensors=further):
                probes[fill], further = probe, further_tensors(probe.case)
        return probes

    def unseen_values(self) -> Iterator[Probe]:
        """A trace holds no values. These are ordinary ones that a few random cases would miss."""
        fixed = self._traced() | {"fill": "normal"}
        drawn = [
            (words, self._draw(self._arguments(0), fixed | {"fill": fill}, 0))
            for words, fill in INTEGER_FILLS.items()
            if fixed["dtype"] not in FLOATS
        ] + [
            (f"some values of {tensor}", self._draw(self._arguments(0), fixed, 0, forced))
            for tensor, forced in self._kinds_of_values(fixed)
            if tensor in self.way.tensors
        ]
        yield from (replace(probe, unusual=words) for words, probe in drawn if probe and _is_tame(probe))

    def with_each_kind_of_values(self) -> Iterator[Probe]:
        """Without a trace too, a few random cases can miss a kind of grid, indices or samples."""
        for tensor, forced in self._kinds_of_values(PLAIN):
            for _ in range(MIN_CASES if tensor in self.way.given else 0):
                if (probe := self._draw(self._arguments(0), PLAIN, 0, forced)) and self._is_usual(probe):
                    yield probe

    def off_defaults(self, tried: Sequence[Probe]) -> Iterator[Probe]:
        """Chance can leave an open argument at its default, as a kernel of (1, 3) does the padding."""
        for name in self.open:
            if name in self.mapping.operator.domain and not self.signature.parameters[name].required:
                lacking = CASES_OFF_DEFAULT - sum(probe.is_off_default(name) for probe in tried)
                yield from islice(self._off_default(name), max(0, lacking))

    def _off_default(self, name: str) -> Iterator[Probe]:
        factor = self.mapping.operator.domain[name]
        for choice in (*factor.usual, *factor.odd) * ATTEMPTS:
            probe = self._draw(self._arguments(0, forced={name: choice}), PLAIN, 0, {name: choice})
            if probe and probe.is_off_default(name) and self._is_usual(probe):
                yield probe

    def _kinds_of_values(self, fixed: dict[str, Any]) -> Iterator[tuple[str, dict[str, Expression]]]:
        operator, free = self.mapping.operator, self.drawn - {*fixed, *self.signature.parameters}
        for tensor, entry in operator.tensors.items():
            for name in sorted(entry.fill.names & free):
                factor = operator.domain[name]
                yield from ((tensor, {name: choice}) for choice in (*factor.usual, *factor.odd))

    @cached_property
    def _replayed_shape(self) -> tuple[int, ...]:
        given, tensors = self.way.given, self.way.tensors
        described = {given[name].name: Described(each.shape, each.dtype) for name, each in tensors.items()}
        features = Features(self.mapping, self.signature, given, described)
        traced, dims = features["shape"], features.get("dims", 1)
        small = replayed_shape(traced, dims, math.prod(_output_sizes(features)))

        def rules_on(shape: tuple[int, ...]) -> list[str]:
            reshaped = Features(self.mapping, self.signature, given, described, {"shape": shape})
            precise = (rule for rule in self.mapping.rules.values() if not rule.imprecise)
            return [rule.id for rule in precise if rule.when and rule.when.holds(reshaped)]

        # A further tensor has leading axes of its own, which rules compare with the input's.
        return small if len(tensors) > 1 else under_same_rules(traced, small, dims, rules_on)

    def _traced(self) -> dict[str, Any]:
        if not self.way.tensors:
            return {}
        tensor = self.way.tensors[self.signature.call[0].name]
        small = self._replayed_shape
        fixed: dict[str, Any] = {"shape": small, "dtype": tensor.dtype}
        for name, other in self.way.tensors.items():
            # The others share the input's leading axes: the batch, and perhaps the channels.
            shared = next((n for n in (2, 1) if other.shape[:n] == tensor.shape[:n]), 0)
            if name != self.signature.call[0].name:
                fixed |= {
                    f"{name}_shape": small[:shared] + other.shape[shared:],
                    f"{name}_dtype": other.dtype,
                }
        return fixed

    def _arguments(
        self,
        odd_share: float,
        wanted: dict[str, Any] | None = None,
        forced: dict[str, Expression] | None = None,
    ) -> dict[str, Any] | None:
        given = {name: UNKNOWN if name in self.open else value for name, value in self.way.given.items()}
        wanted = {name: value for name, value in (wanted or {}).items() if name in self.open}
        if self.is_simple:
            return given | wanted
        # Each unknown takes its part of a value from the domain, so that a factor may be 1.5 but no size is.
        drawable = {k: v for k, v in given.items() if k in self.drawn or v is not UNKNOWN}
        model = self._draw_any(drawable, partial(self._choose, odd_share, forced or {}))
        tried = Guesses(self.random)
        for name in sorted(self.open, key=lambda name: not isinstance(self.way.given[name], Unknown)):
            default = self.signature.parameters[name].default
            tried.match(self.way.given[name], (model | wanted).get(name, default))
        try:
            return {name: substitute(value, tried) for name, value in self.way.given.items()}
        except FAILURES:
            return None

    def _draw_any(self, given: dict[str, Any], choose: Choose) -> dict[str, Any]:
        """These are not the site's arguments, so it says nothing if PyTorch would refuse them."""
        try:
            return draw_arguments(self.mapping, self.signature, self.random, choose, given, PLAIN).given
        except InputError:
            return {}

    def _choose(
        self, odd_share: float, forced: dict[str, Expression], name: str, factor: FactorEntry
    ) -> Expression:
        if name in forced:
            return forced[name]
        is_odd = factor.odd and self.random.random() < odd_share
        return self.random.choice(factor.odd if is_odd else factor.usual)

    def _draw(
        self,
        given: dict[str, Any] | None,
        fixed: dict[str, Any],
        odd_share: float,
        forced: dict[str, Expression] | None = None,
        tensors: dict[str, np.ndarray] | None = None,
    ) -> Probe | None:
        if given is None:
            return None
        choose, fixed = partial(self._choose, odd_share, forced or {}), self.settled | fixed
        try:
            case, features = draw_case(
                self.mapping, self.signature, self.random, choose, given, fixed, tensors, self.values
            )
        except InputError as error:
            if "limit" in str(error) or self.way.tensors:
                self.obstacle = str(error)
            return None
        features.update(self.settled)
        if reason := features.get("invalid"):
            self._note_refusal(reason)
            return None
        outputs = _output_sizes(features)
        produced = math.prod(outputs) * math.prod(case.input.shape[: -len(outputs)])
        fits = produced <= (MAX_ELEMENTS if self.way.tensors else MAX_DRAWN_ELEMENTS)
        self.elements += case.input.size + produced * fits
        if not fits:
            self.obstacle = "The output is too large to run."
            return None
        return Probe(self.way, case, self.signature, features)

    def _note_refusal(self, reason: str) -> None:
        self.obstacle, self.is_refused = f"PyTorch itself refuses this call ({reason}).", True


def _output_sizes(features: Features) -> list[int]:
    return [size for size in leaves(features.get("outputs", 1)) if isinstance(size, int)]


def further_tensors(case: Case) -> dict[str, np.ndarray]:
    """All but the input."""
    return dict(list(case.tensors.items())[1:])


def _is_tame(probe: Probe) -> bool:
    """Coordinates in the thousands count with the infinities."""
    _, *others = arrays = probe.case.tensors.values()
    return all(each.size for each in arrays) and all(
        np.abs(each).max() < 1000 for each in others if is_floating(each)
    )


class _Settled(Features):
    """Most features rest on the input and so stay unknown. Finding that out once is enough."""

    @cached_property
    def _unknown(self) -> set[str]:
        return set()

    def __missing__(self, name: str) -> Any:
        if name in self._unknown:
            raise Undefined(f"{name} is not known")
        self._unknown.add(name)  # a name that gets a value is not asked for again
        return super().__missing__(name)


def arguments_only(mapping: Mapping, signature: Signature, way: Way) -> Features:
    """What follows from the call whatever its input and its unresolved values."""
    given = {name: UNKNOWN if unknowns(value) else value for name, value in way.given.items()}
    given |= {name: UNKNOWN for name in mapping.operator.tensors if not isinstance(given.get(name), Ref)}
    return _Settled(mapping, signature, given, {})
