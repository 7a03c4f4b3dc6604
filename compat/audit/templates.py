"""A target call with slots for a site's own words, so that it stands for all of the site's cases."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from compat.audit.probes import Probe
from compat.audit.scan.values import leaves, unknowns
from compat.spec.calls import Arguments, Call, Ref, Signature
from compat.spec.model import Mapping

# Answers are shared between sites, so their text holds marks where each site puts its own words.
MARK = "\0"
MARKED = re.compile(f"{MARK}([^{MARK}]+){MARK}")


@dataclass(frozen=True)
class Slot:
    """Whatever the site passes for this parameter of PyTorch's, or one part of that."""

    name: str
    part: int | None = None

    def __repr__(self) -> str:
        return f"{MARK}{self.name}{'' if self.part is None else [self.part]}{MARK}"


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
    return mapped(template, lambda value: value_in(value, probe))


def value_in(written: Any, probe: Probe) -> Any:
    if isinstance(written, Slot):
        argument = probe.features.argument(written.name)
        return argument if written.part is None else argument[written.part]
    return tuple(value_in(each, probe) for each in written) if isinstance(written, tuple) else written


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


def left_out(template: Call, probes: list[Probe]) -> list[str]:
    """The open parameters that the call does not pass on."""
    arguments = [each for each in (template.init, template.call) if each]
    passed = leaves([[*each.args, *each.kwargs.values()] for each in arguments])
    kept = {each.name for each in passed if isinstance(each, Slot)}
    return [name for name in open_parameters(probes) if name not in kept]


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
