"""What happens to a port that changes the API's name and keeps PyTorch's arguments."""

from collections.abc import Iterator
from typing import Any

from compat.cases.case import Case
from compat.check.pages.evidence import Trap
from compat.check.session import Session
from compat.spec.calls import Arguments, Call, Parameter, Signature
from compat.spec.functions import compact
from compat.spec.model import Mapping

MAX_TRAPS = 4
CASES_FOR_EACH = 4


def find_traps(session: Session, mapping: Mapping, cases: list[Case]) -> list[Trap]:
    """Each trap brings a parameter that no earlier one has; those that raise no error come first."""
    setting, catalog = session.setting, session.catalog
    source, target = setting.source_signatures[mapping.source], setting.target_signatures[str(mapping.target)]
    if catalog.source.spec.language != catalog.target.spec.language:
        return []
    candidates: dict[tuple[tuple[str, ...], bool], list[tuple[Case, Call]]] = {}
    for case in cases:
        right = setting.translate(setting.features(mapping, case))
        for call in _spellings(case.call, source, target):
            wrong = Call(str(mapping.target), call.init, call.call)
            if right and (wrong.init is None) == (right.init is None):
                alike = candidates.setdefault((_changed(wrong, right, target), call is not case.call), [])
                if len(alike) < CASES_FOR_EACH:
                    alike.append((Case(call, case.tensors, backward=False), wrong))
    chosen = [(key, *pair) for key, pairs in candidates.items() if key[0] for pair in pairs]
    spelled = [case for _, case, _ in chosen]
    runs = zip(
        session.run(mapping, spelled, [wrong for *_, wrong in chosen]),
        session.run(mapping, spelled),
        strict=True,
    )
    found = [
        Trap(*key, wrong, right)
        for (key, *_), (wrong, right) in zip(chosen, runs, strict=True)
        if wrong.state == "differs" and right.state == "same"
    ]
    traps: list[Trap] = []
    for trap in sorted(found, key=lambda each: ("refuses" in each.wrong.kinds, len(each.parameters))):
        told = {name for each in traps if not each.positional for name in each.parameters}
        if set(trap.parameters) - told and not (trap.positional and any(each.positional for each in traps)):
            traps.append(trap)
    return traps[:MAX_TRAPS]


def _spellings(call: Call, source: Signature, target: Signature) -> Iterator[Call]:
    """As given and, if the target orders those parameters differently, all by position."""
    yield call
    arguments, parameters = (call.init, source.init or ()) if call.init else (call.call, source.call)
    given = [at for at, each in enumerate(parameters) if each.name in arguments.kwargs]
    passed = parameters[: max(given, default=-1) + 1]
    theirs = (target.init or ()) if call.init else target.call
    names = [each.name for each in theirs]
    moved = any(each.name in names and names.index(each.name) != at for at, each in enumerate(passed))
    if moved and not any(each.keyword_only for each in passed):
        rest = (arguments.kwargs.get(each.name, each.default) for each in passed[len(arguments.args) :])
        positional = Arguments((*arguments.args, *rest))
        yield Call(call.api, positional, call.call) if call.init else Call(call.api, None, positional)


def _changed(wrong: Call, right: Call, target: Signature) -> tuple[str, ...]:
    """The parameters that receive another value or, failing that, another spelling of the value."""
    ours, theirs = _received(wrong, target), _received(right, target)
    pairs = {name: (ours.get(name), theirs.get(name)) for name in ours | theirs}
    unlike = [name for name, (a, b) in pairs.items() if a != b]
    return tuple([name for name in unlike if compact(pairs[name][0]) != compact(pairs[name][1])] or unlike)


def _received(call: Call, signature: Signature) -> dict[str, Any]:
    """Unlike `Signature.bind`, this accepts a call that does not fit."""
    groups: list[tuple[tuple[Parameter, ...] | None, Arguments | None]] = [
        (signature.init, call.init),
        (signature.call, call.call),
    ]
    received = {name: each.default for name, each in signature.parameters.items()}
    for parameters, arguments in groups:
        if parameters and arguments:
            received |= dict(zip((each.name for each in parameters), arguments.args, strict=False))
            received |= arguments.kwargs
    return received
