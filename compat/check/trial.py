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
ROUGH = (
    "The call is too large for the oracle, so the results were compared within a few roundings of the "
    "largest value, and most rules could not be tested."
)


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
    too_large: bool = False  # for the oracle

    @property
    def verdict(self) -> Verdict:
        if self.state in ("same", "both-refuse"):
            return "same"
        return "differs" if self.state == "differs" else "unavailable"

    @property
    def explained(self) -> bool:
        return all(each.explained for each in self.differences)

    @property
    def is_rough(self) -> bool:
        """Whether a tolerance had to stand in for the oracle. Results that are equal need neither."""
        if not (self.too_large and self.source and self.target):
            return False
        passes = (self.source.forward, self.target.forward), (self.source.backward, self.target.backward)
        return any(
            a.shape == b.shape and not np.array_equal(a, b, equal_nan=True)
            for ours, theirs in passes
            if ours and theirs
            for a, b in zip(ours.outputs, theirs.outputs, strict=False)
        )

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
        return self.result(self.source, difference), self.result(self.target, difference)

    def target_gradients(self) -> dict[str, np.ndarray]:
        """By parameter. Empty if the target's backward pass gave no result."""
        outputs = self.target.backward.outputs if self.target and self.target.backward else ()
        return dict(zip(dict(self.gradients), outputs, strict=False))

    def result(self, run: Run | None, difference: Difference) -> np.ndarray:
        assert run
        if difference.phase == "forward":
            return run.forward.outputs[int(difference.part == "indices")]
        assert run.backward
        return run.backward.outputs[[parameter for parameter, _ in self.gradients].index(difference.part)]
