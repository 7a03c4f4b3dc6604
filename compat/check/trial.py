"""One case, run on both sides and judged."""

import re
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from compat.backends.worker import Run
from compat.cases.case import Case
from compat.spec.calls import Call
from compat.spec.schema import KINDS

Verdict = Literal["same", "differs", "unavailable"]
State = Literal["same", "both-refuse", "differs", "unavailable", "skipped"]
SIDES = ("source", "target")


@dataclass
class Difference:
    kind: str
    phase: str = "forward"
    part: str = "output"  # or "indices", or the parameter whose gradient it is
    departs: tuple[str, ...] = ()
    message: str = ""
    mask: np.ndarray | None = None  # the elements that differ, for the kinds that have elements
    source_wrong: np.ndarray | None = None  # the elements that a fault of the source can explain
    both_wrong: np.ndarray | bool = False  # those at which each side departs in its own way
    error: float = 0.0  # the largest absolute difference
    rules: list[str] = field(default_factory=list)  # each explains some of it
    explained: bool = False

    @property
    def share(self) -> float:
        return 1.0 if self.mask is None else float(self.mask.mean())

    @property
    def cause(self) -> str:
        """The same for differences that look alike, whatever their sizes."""
        gist = (
            re.sub(r"[\[(][^\[\]()]*[\])]|-?\d[\d.e+-]*", "#", self.message)[:100]
            if self.kind != "shape"
            else ""
        )
        return " ".join(filter(None, (self.kind, self.phase, self.part, "+".join(self.departs), gist)))


@dataclass
class Trial:
    case: Case
    target_call: Call | None
    state: State
    source: Run | None = None  # None where nothing ran
    target: Run | None = None
    gradients: list[tuple[str, str]] = field(default_factory=list)  # parameter and tensor of each
    differences: list[Difference] = field(default_factory=list)
    oracle: dict[str, np.ndarray] = field(default_factory=dict)  # by part
    inside: list[str] = field(default_factory=list)  # the rules that predict a difference here
    disproved: list[str] = field(default_factory=list)
    unavailable_rule: str | None = None
    source_departures: list[Difference] = field(default_factory=list)  # PyTorch against the oracle
    measured: bool = True

    @property
    def verdict(self) -> Verdict:
        if self.state in ("same", "both-refuse"):
            return "same"
        return "differs" if self.state == "differs" else "unavailable"

    @property
    def explained(self) -> bool:
        return all(each.explained for each in self.differences)

    @property
    def kinds(self) -> list[str]:
        return [kind for kind in KINDS if any(each.kind == kind for each in self.differences)]

    @property
    def rules(self) -> list[str]:
        """Empty unless the rules explain all of it."""
        ids = (rule for each in self.differences for rule in each.rules)
        return list(dict.fromkeys(ids)) if self.explained else []

    @property
    def departs(self) -> list[str]:
        return [side for side in SIDES if any(side in each.departs for each in self.differences)]

    def causes(self) -> dict[str, list[Difference]]:
        """The differences by rule id or, where no rule explains one, by its look."""
        grouped: dict[str, list[Difference]] = {}
        for each in self.differences:
            for cause in each.rules if each.explained else [each.cause]:
                grouped.setdefault(cause, []).append(each)
        return grouped

    def arrays(self, difference: Difference) -> tuple[np.ndarray, np.ndarray]:
        """The source's and the target's result in the part that differs."""
        assert self.source and self.target
        if difference.phase == "forward":
            at = int(difference.part == "indices")
            return self.source.forward.outputs[at], self.target.forward.outputs[at]
        assert self.source.backward and self.target.backward
        at = [parameter for parameter, _ in self.gradients].index(difference.part)
        return self.source.backward.outputs[at], self.target.backward.outputs[at]
