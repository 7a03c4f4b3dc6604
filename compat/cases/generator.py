"""The generated cases of one mapping: boundaries, combinations of three, swept sizes, then random ones."""

import random
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from compat.cases.case import Case
from compat.cases.covering import covering_rows
from compat.cases.drawing import Choice, draw_case, factors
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


@dataclass(frozen=True)
class Plan:
    """The choices that a case must make, and how often its other factors are odd."""

    choices: dict[str, Expression]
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
        picks_kernel = any(factor.picks_kernel for factor in self.factors.values())
        cases = self._of_each_kernel(KERNEL_DTYPES, {}, source) if picks_kernel else []
        # In 16 bits, the rounding of most calls could hide an error of a tenth.
        steady = {name: factor.steady for name, factor in self.factors.items() if factor.steady}
        return cases + (self._of_each_kernel(HALF_DTYPES, steady, source) if steady else [])

    def _of_each_kernel(
        self, dtypes: tuple[str, ...], choices: dict[str, Expression], source: random.Random
    ) -> list[Case]:
        crossed = {name: factor.usual for name, factor in self.factors.items() if factor.picks_kernel}
        crossed["dtype"] = tuple(filter(None, (self._wish("dtype", each) for each in dtypes)))
        rows = list(product(*map(dict.fromkeys, crossed.values())))
        chosen = source.sample(rows, min(len(rows), self.count // 8))
        plans = [Plan(choices | dict(zip(crossed, row, strict=True)), 0) for row in chosen]
        return [found[0] for plan in plans if (found := self._swept_case(plan, Sweep(), source))]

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

    def _swept_choices(self, sweep: Sweep) -> dict[str, Expression]:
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
