"""The generated cases of one source API: boundaries, combinations of three, then random ones."""

import random
from dataclasses import dataclass
from functools import cached_property

from compat.cases.case import Case
from compat.cases.covering import covering_rows
from compat.cases.drawing import draw_case, factors
from compat.spec.calls import Signature
from compat.spec.expression import Expression
from compat.spec.model import Mapping
from compat.spec.schema import FactorEntry

ODD_SHARE = 0.3
INVALID_SHARE = 0.08
ATTEMPTS = 6  # to make PyTorch accept a case that is not meant to be refused


@dataclass(frozen=True)
class Plan:
    """The choices that a case must make, and how often its other factors are odd."""

    choices: dict[str, Expression]
    odd_share: float


class Generator:
    """Case `index` depends on the seed, the API and the count alone, so any process can make it."""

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
        return boundaries + order.sample(
            combinations, min(len(combinations), self.count * 7 // 8 - len(boundaries))
        )

    def case(self, index: int) -> Case:
        source = random.Random(f"{self.seed} {self.mapping.source} {index}")
        if index < len(self.plans):
            plan = self.plans[index]
        else:
            refused = self.invalid and source.random() < INVALID_SHARE
            plan = Plan(dict([source.choice(self.invalid)]) if refused else {}, source.uniform(0.1, 0.6))

        def choose(name: str, factor: FactorEntry) -> Expression:
            odd = factor.odd and source.random() < plan.odd_share
            return plan.choices.get(name) or source.choice(factor.odd if odd else factor.usual)

        meant_invalid = any(pair in self.invalid for pair in plan.choices.items())
        for _ in range(ATTEMPTS):
            case, features = draw_case(self.mapping, self.signature, source, choose)
            if meant_invalid or not features.get("invalid"):
                break
        return case
