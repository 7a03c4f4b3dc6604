"""The generated cases of one mapping: boundaries, combinations of three, swept sizes, then random ones."""

import random
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from compat.cases.case import Case
from compat.cases.covering import covering_rows
from compat.cases.drawing import Choice, draw_arguments, draw_case, factors
from compat.cases.sweeps import Sweep, sweeps
from compat.spec.calls import Signature
from compat.spec.expression import Expression, expression
from compat.spec.features import Features
from compat.spec.model import Mapping
from compat.spec.schema import FactorEntry

ODD_SHARE = 0.3
INVALID_SHARE = 0.08
ATTEMPTS = 6  # to make PyTorch accept a case that is not meant to be refused
MAX_SWEPT_OUTPUT = 2**18  # elements of one plane
KERNEL_DTYPES = ("float16", "float64")  # beside the usual one
HALF_DTYPES = ("float16", "bfloat16")
REFUSING = ("limit", "unavailable")

Choices = dict[str, Expression]  # by the name of the factor


@dataclass(frozen=True)
class Plan:
    """The choices that a case must make, and how often its other factors are odd."""

    choices: Choices
    odd_share: float
    sweep: Sweep | None = None


class Generator:
    """Case `index` depends on the seed, the mapping and the count alone, so any process can make it."""

    def __init__(self, mapping: Mapping, signature: Signature, seed: int, count: int) -> None:
        self.mapping, self.signature, self.seed, self.count = mapping, signature, seed, count
        self.factors = factors(mapping, signature)
        self.invalid = [(name, each) for name, factor in self.factors.items() for each in factor.invalid]

    @cached_property
    def plans(self) -> list[Plan]:
        boundaries = [
            Plan({name: choice}, 0)
            for name, factor in self.factors.items()
            for choice in dict.fromkeys((*factor.usual, *factor.odd, *factor.invalid))
            if choice not in factor.usual[:1]
        ]
        legal = {
            name: list(dict.fromkeys((*factor.usual, *factor.odd)))
            for name, factor in self.factors.items()
            if name in self.signature.parameters
        }
        combinations = [
            Plan({name: legal[name][choice] for name, choice in zip(legal, row, strict=True)}, ODD_SHARE)
            for row in covering_rows(tuple(map(len, legal.values())))
        ]
        # A short run takes a share of each, so that it still ends in random cases.
        order = random.Random(f"{self.seed} {self.mapping.source}")
        boundaries = order.sample(boundaries, min(len(boundaries), self.count // 3))
        swept = self._swept()
        room = self.count * 15 // 16 - len(boundaries) - len(swept)
        return boundaries + order.sample(combinations, min(len(combinations), room)) + swept

    def kernel_cases(self) -> list[Case]:
        """These run on top of the count. Each mode has code for each dtype, which chance seldom reaches."""
        source = random.Random(f"{self.seed} {self.mapping.source} kernels")
        crossed = {name: own for name, factor in self.factors.items() if (own := factor.kernel_choices)}
        # In 16 bits, the rounding of most calls could hide an error of a tenth.
        steady = {name: factor.steady for name, factor in self.factors.items() if factor.steady}
        if not (crossed or steady):
            return []
        rows = product(*map(dict.fromkeys, crossed.values()))
        kernels = [dict(zip(crossed, row, strict=True)) for row in rows]
        kernels = [each for each in kernels if self._is_accepted(each, source)]
        sets = [kernels, self._in_dtypes(KERNEL_DTYPES, kernels)] if crossed else []
        sets.append(self._in_dtypes(HALF_DTYPES, [steady | each for each in kernels]))
        plans = [
            Plan(row, 0) for each in sets for row in source.sample(each, min(len(each), self.count // 8))
        ]
        return [found[0] for plan in plans if (found := self._swept_case(plan, Sweep(), source))]

    def _is_accepted(self, choices: Choices, source: random.Random) -> bool:
        def choose(name: str, factor: FactorEntry) -> Expression:
            return choices.get(name) or source.choice(factor.usual)

        drawn = (
            draw_arguments(self.mapping, self.signature, source, choose, None, None) for _ in range(ATTEMPTS)
        )
        return any(not features.get("invalid") for features in drawn)

    def _in_dtypes(self, dtypes: tuple[str, ...], kernels: list[Choices]) -> list[Choices]:
        wishes = [wish for each in dtypes if (wish := self._wish("dtype", each))]
        return [kernel | {"dtype": wish} for kernel, wish in product(kernels, wishes)]

    def _swept(self) -> list[Plan]:
        """Usual calls on other shapes. A spec turns them off with the constant `sweep: false`."""
        if "shape" not in self.factors or not self.mapping.operator.constants.get("sweep", True):
            return []
        order, room = random.Random(f"{self.seed} {self.mapping.source} sweep"), self.count // 6
        chosen = sweeps(order)
        if room < len(chosen):
            small = [each for each in chosen if each.large is None]
            chosen = order.sample(small, min(room, len(small)))
        return [Plan(self._swept_choices(sweep), 0, sweep) for sweep in chosen]

    def _swept_choices(self, sweep: Sweep) -> Choices:
        wishes = {"fill": self._wish("fill", sweep.fill), "dtype": self._wish("dtype", sweep.dtype)}
        if sweep.large is not None:  # they are few, so they take the usual choices in turn
            parameters = {name: f for name, f in self.factors.items() if name in self.signature.parameters}
            wishes |= {name: each.usual[sweep.large % len(each.usual)] for name, each in parameters.items()}
        return {name: wish for name, wish in wishes.items() if wish}

    def _wish(self, name: str, value: str | None) -> Expression | None:
        """The choice of this value, if the domain has it among the factor's odd ones."""
        odd = self.factors[name].odd if value and name in self.factors else ()
        return expression(repr(value)) if any(repr(value) in each.text for each in odd) else None

    def case(self, index: int) -> Case:
        return self.described_case(index)[0]

    def described_case(self, index: int) -> tuple[Case, Features]:
        """The features already hold what was worked out to accept the case."""
        source = random.Random(f"{self.seed} {self.mapping.source} {index}")
        if index < len(self.plans):
            plan = self.plans[index]
        else:
            refused = self.invalid and source.random() < INVALID_SHARE
            plan = Plan(dict([source.choice(self.invalid)]) if refused else {}, source.uniform(0.1, 0.6))

        if plan.sweep and (swept := self._swept_case(plan, plan.sweep, source)):
            return swept

        def choose(name: str, factor: FactorEntry) -> Expression:
            odd = factor.odd and source.random() < plan.odd_share
            return plan.choices.get(name) or source.choice(factor.odd if odd else factor.usual)

        meant_invalid = any(pair in self.invalid for pair in plan.choices.items())
        for _ in range(ATTEMPTS):
            case, features = draw_case(self.mapping, self.signature, source, choose)
            if meant_invalid or not features.get("invalid"):
                break
        return case, features

    def _swept_case(self, plan: Plan, sweep: Sweep, source: random.Random) -> tuple[Case, Features] | None:
        """A size has one case, so that is a call which both sides compute, if there is one."""

        def choose(name: str, factor: FactorEntry) -> Choice:
            drawn = choices.get(name) or source.choice(factor.usual)
            return (lambda features: sweep(drawn(features))) if name == "shape" else drawn

        # A limit of one device must not narrow the cases of the others.
        rules = (rule for rule in self.mapping.rules.values() if not (rule.role == "limit" and rule.devices))
        limits = [rule.when for rule in rules if rule.role in REFUSING and rule.when]
        stages = [plan.choices, {}]
        if sweep.large is not None and "dtype" in plan.choices:
            stages.insert(1, {"dtype": plan.choices["dtype"]})
            limits += filter(None, [self.mapping.operator.unsafe])  # PyTorch's result would be garbage
        refused = None
        for attempt in range(len(stages) * ATTEMPTS):
            choices = stages[attempt // ATTEMPTS]
            case, features = draw_case(self.mapping, self.signature, source, choose)
            if features.get("invalid") or np.prod(features.get("outputs", ())) > MAX_SWEPT_OUTPUT:
                continue
            if not any(limit.holds(features) for limit in limits):
                return case, features
            refused = case, features
        return refused
