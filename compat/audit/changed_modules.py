"""PyTorch's modules read their attributes at each call, so an assignment changes one after it is built."""

from collections.abc import Sequence
from dataclasses import replace

from compat.audit.notices import listed
from compat.audit.questions import Way
from compat.audit.scan.scopes import ANYTHING
from compat.audit.scan.uses import Change, Use
from compat.audit.scan.values import is_literal
from compat.spec.calls import Signature


def attach_changes(uses: Sequence[Use], changes: list[Change], signatures: dict[str, Signature]) -> list[str]:
    """Gives each module the changes that may reach it. Returns a notice of those whose object is unknown."""
    parameters = {api: {each.name for each in signature.init or ()} for api, signature in signatures.items()}
    names = set().union(*parameters.values())
    changes = [each for each in changes if each.name in names]
    for use in uses:
        own = (each for each in changes if each.name in parameters.get(use.api, ()))
        use.changes = [each for each in own if ANYTHING in each.owners or is_sure(each, use)]
    if not (loose := [f"{each.name} at {each.where}" for each in changes if ANYTHING in each.owners]):
        return []
    return [
        f"An assignment may change a module after it is built, which only a trace shows: {listed(loose)}."
    ]


def is_sure(change: Change, use: Use) -> bool:
    return not use.mentions.isdisjoint(change.owners)


def changed_ways(ways: list[Way], changes: list[Change], literals_only: bool = False) -> list[Way]:
    """Each change alone, and all together. Those that leave a way as it was are left out."""
    settings = [
        {change.name: value}
        for change in changes
        for value in change.values
        if is_literal(value) or not literals_only
    ]
    settings += [{name: value for each in settings for name, value in each.items()}] * (len(settings) > 1)
    changed = (replace(way, given=way.given | each) for way in ways for each in settings)
    return [way for way in changed if way not in ways]


def warnings(changes: list[Change]) -> list[str]:
    return [
        f"{each.where} sets {each.name} after the module is built. In the port, pass it to the constructor."
        for each in changes
    ]
