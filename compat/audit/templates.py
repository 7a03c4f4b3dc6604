"""One target call that stands for the translations of all of a site's cases, in the user's own terms."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from compat.audit.probes import Probe
from compat.audit.scan.values import unknowns
from compat.spec.calls import Arguments, Call, Ref, Signature, show
from compat.spec.functions import compact
from compat.spec.model import Mapping
from compat.spec.translate import _with_keywords, target_name

# Answers are shared between sites, so their text holds marks where each site puts its own words.
MARK = "\0"
MARKED = re.compile(f"{MARK}(\\w+){MARK}")


@dataclass(frozen=True)
class Slot:
    """Whatever the site passes for this parameter of PyTorch's."""

    name: str

    def __repr__(self) -> str:
        return f"{MARK}{self.name}{MARK}"


def spelled(text: str, words: dict[str, str]) -> str:
    return MARKED.sub(lambda mark: words.get(mark[1], mark[1]), text)


def open_parameters(probes: list[Probe]) -> list[str]:
    """Those for which the site has no single value."""
    ways = list({id(probe.way): probe.way for probe in probes}.values())
    return [
        name
        for name in probes[0].features.parameters
        if any(unknowns(way.given.get(name)) or name in way.variable for way in ways)
        or len({repr(way.given.get(name, ...)) for way in ways}) > 1
    ]


def mapped(call: Call, change: Callable[[Any], Any]) -> Call:
    def each(arguments: Arguments) -> Arguments:
        kwargs = {name: change(value) for name, value in arguments.kwargs.items()}
        return Arguments(tuple(map(change, arguments.args)), kwargs)

    return Call(call.api, call.init and each(call.init), each(call.call))


def filled(template: Call, probe: Probe) -> Call:
    return mapped(template, lambda v: probe.features.argument(v.name) if isinstance(v, Slot) else v)


def written(call: Call, probe: Probe) -> str:
    """As it would stand at the site: a module without the call of it."""
    slots = {value: Slot(name) for name, value in probe.way.given.items() if isinstance(value, Ref)}
    call = mapped(call, lambda value: slots.get(value, value) if isinstance(value, Ref) else value)
    arguments = call.init or call.call
    # A tensor that only the case has, such as fixed random samples, is there to make the runs comparable.
    kwargs = {name: value for name, value in arguments.kwargs.items() if not isinstance(value, Ref)}
    return f"{call.api}{Arguments(arguments.args, kwargs)}"


def by_name(call: Call, signature: Signature) -> dict[str, Any]:
    """Unlike `Signature.bind`, keeps arguments that the signature lacks."""
    given: dict[str, Any] = {}
    for parameters, arguments in ((signature.init, call.init), (signature.call, call.call)):
        if arguments:
            given |= dict(zip((each.name for each in parameters or ()), arguments.args, strict=False))
            given |= arguments.kwargs
    return given


def generalise(
    mapping: Mapping, probes: list[Probe], calls: list[Call], source: Signature, target: Signature
) -> Call | None:
    """A guess, which is to be run. None where an argument follows from the input's shape."""
    slots = open_parameters(probes)
    translations = [by_name(call, target) for call in calls]
    origins = {target_name(mapping, name, source, target): name for name in source.parameters}
    given: dict[str, Any] = {}
    for name in dict.fromkeys(name for each in translations for name in each):
        passed = [(p, each[name]) for p, each in zip(probes, translations, strict=True) if name in each]
        carriers = Counter(
            slot for probe, value in passed for slot in slots if alike(probe.features.argument(slot), value)
        )
        carrier, carried = next(iter(carriers.most_common(1)), ("", 0))
        is_constant = len({show(value) for _, value in passed}) == 1
        # A stride that the site leaves out follows the kernel; one that it gives only happens to equal it.
        is_derived = name in origins and all(origins[name] not in probe.way.given for probe in probes)
        if carriers[origins.get(name, "")]:
            given[name] = Slot(origins[name])
        elif carried == len(passed) and (is_derived or not is_constant):
            given[name] = Slot(carrier)
        elif is_constant:
            given[name] = passed[0][1]
        else:
            return None
    call = target.build(calls[0].api, given)
    return _with_keywords(call, {name: given[name] for name in given if name not in target.parameters})


def alike(a: Any, b: Any) -> bool:
    """3, (3, 3) and [3, 3] say the same."""
    try:
        return bool(compact(a) == compact(b))
    except TypeError:  # nested lists
        return False


def name_for_name(mapping: Mapping, probe: Probe, source: Signature) -> Call:
    """The site's arguments as they stand, passed to the target's API."""
    way, slots = probe.way, open_parameters([probe])

    def arguments(names: list[str], positional: tuple[str, ...]) -> Arguments:
        values = {
            name: Slot(name) if name in slots else way.given[name] for name in names if name in way.given
        }
        return Arguments(tuple(values.pop(name) for name in positional), values)

    called = [each.name for each in source.call]
    if source.init is None:
        return Call(str(mapping.target), None, arguments(called, way.positional or tuple(called[:1])))
    init = arguments([each.name for each in source.init], way.positional)
    return Call(
        str(mapping.target), init, arguments(called, tuple(p.name for p in source.call if p.required))
    )
