"""Runs a rule's example over a range of input lengths and of one parameter.

The rule's condition only chooses the axes. Every cell of the map is a call that was run.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

from compat.cases.case import Case
from compat.check.inputs import Inputs
from compat.check.pages.evidence import SizeMap
from compat.check.session import Session
from compat.check.trial import Trial
from compat.check.trying import make_case
from compat.errors import InputError
from compat.spec.calls import Ref, Signature
from compat.spec.features import Described, Features
from compat.spec.functions import is_int
from compat.spec.model import Mapping, Rule

LENGTHS = tuple(range(1, 17))
WHOLE_VALUES = tuple(range(1, 9))
FACTORS = (0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 2.5)
MIN_VARYING_LINES = 3


@dataclass(frozen=True)
class Axes:
    mapping: Mapping
    signature: Signature
    case: Case
    parameter: str
    values: tuple[float, ...]
    varied: int  # how many of the input's last axes take the length

    def arguments(self, value: Any) -> dict[str, Any]:
        given = self.signature.bind(self.case.call)
        old = given[self.parameter]
        if isinstance(old, tuple | list):
            kept = old[: max(len(old) - self.varied, 0)]
            value = type(old)([*kept, *[value] * (len(old) - len(kept))])
        return given | {self.parameter: value}

    def shape(self, length: Any) -> tuple[Any, ...]:
        return (*self.case.input.shape[: -self.varied], *[length] * self.varied)

    def predicted(self, rule: Rule, value: float, length: int) -> bool | None:
        """None where PyTorch refuses the call, or the sizes do not settle the condition."""
        name, dtype = next(iter(self.case.tensors)), self.case.input.dtype.name
        tensors = {name: Described(self.shape(length), dtype)}
        features = Features(self.mapping, self.signature, self.arguments(value), tensors)
        if features.get("invalid") and "accepts" not in rule.kinds:
            return None
        return rule.when.holds(features) if rule.when else None

    def interest(self, rule: Rule) -> int:
        """How much the condition depends on both axes."""
        rows = [[self.predicted(rule, value, length) for length in LENGTHS] for value in self.values]
        across, down = (
            sum({True, False} <= set(line) for line in lines) for lines in (rows, zip(*rows, strict=True))
        )
        return across * down if min(across, down) >= MIN_VARYING_LINES else 0


def size_map(session: Session, mapping: Mapping, rule: Rule, case: Case) -> SizeMap | None:
    """None unless the rule is about sizes, and the runs show it on both sides of its condition."""
    if not rule.when or rule.implicit or rule.role == "fault" or not case.input.size:
        return None
    signature = session.setting.source_signatures[mapping.source]
    scored = [(axes.interest(rule), axes) for axes in _candidates(session, mapping, signature, case)]
    score, axes = max(scored, key=lambda pair: pair[0], default=(0, None))
    if not (score and axes):
        return None
    try:
        cases = [_cell(axes, rule, value, length) for value, length in product(axes.values, LENGTHS)]
    except InputError:  # the domain cannot make the other tensors for some of these sizes
        return None
    trials = session.run(mapping, cases)
    outcomes = [outcome(each) for each in trials]
    if not any(rule.id in each.causes() for each in trials) or "same" not in outcomes:
        return None
    cells = tuple(tuple(outcomes[at : at + len(LENGTHS)]) for at in range(0, len(outcomes), len(LENGTHS)))
    call = signature.build(mapping.source, axes.arguments(Ref("p")))
    tensor = f"{case.input.dtype.name} tensor of shape ({', '.join(map(str, axes.shape('n')))})"
    return SizeMap(axes.parameter, axes.values, LENGTHS, cells, str(call), tensor)


def _candidates(session: Session, mapping: Mapping, signature: Signature, case: Case) -> Iterator[Axes]:
    dims = min(session.setting.features(mapping, case).get("dims", 1), case.input.ndim)
    for name, value in signature.bind(case.call).items():
        number = value[-1] if isinstance(value, tuple | list) and value else value
        if is_int(number) or isinstance(number, float):
            values = WHOLE_VALUES if is_int(number) else FACTORS
            # One number for the parameter stands for all axes, so the length must as well.
            for varied in sorted({1, dims}) if isinstance(value, tuple | list) else [dims]:
                if varied > 0:
                    yield Axes(mapping, signature, case, name, values, varied)


def _cell(axes: Axes, rule: Rule, value: float, length: int) -> Case:
    call = axes.signature.build(axes.mapping.source, axes.arguments(value))
    inputs = Inputs(shapes={None: axes.shape(length)}, dtype=axes.case.input.dtype.name)
    case = make_case(axes.mapping, axes.signature, call, inputs)
    return Case(case.call, case.tensors, rule.needs_backward)


def outcome(trial: Trial) -> str:
    kinds = set(trial.kinds)
    if trial.state != "differs":
        return {"same": "same", "both-refuse": "invalid"}.get(trial.state, "not-run")
    if kinds & {"crash", "timeout"}:
        return "crash"
    return "wrong" if kinds - {"refuses", "accepts"} else "refused" if "refuses" in kinds else "accepted"
