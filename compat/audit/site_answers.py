"""The answer for one site, from its traced calls, or else from what the source says and what is assumed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from compat.audit.answers import Answerer
from compat.audit.changed_modules import changed_ways, is_sure, warnings
from compat.audit.questions import Way, anonymous, scanned_way, spellings, traced_way
from compat.audit.results import Answer
from compat.audit.scan.evaluate import MORE
from compat.audit.scan.uses import Arguments, Use
from compat.audit.scan.values import Unknown, unknowns
from compat.audit.templates import spelled
from compat.audit.traces import Traced
from compat.errors import InputError
from compat.spec.calls import Signature
from compat.spec.functions import alike

HANDED_ON = "The API is handed on as a value, and no call of it was found. A trace would show its arguments."


def answer_site(answerer: Answerer, use: Use, traced: list[Traced]) -> Answer:
    setting = answerer.session.setting
    if not (signature := setting.source_signatures.get(use.api)):
        return Answer("unchecked", reason=f"{setting.source} has no {use.api}.")
    replayed, misfit = _bound(lambda call: traced_way(call, signature), traced)
    answer = _answer(answerer, use, signature, replayed)
    if not misfit:
        return answer
    left_out = f"A traced call was not replayed. {misfit}"
    if answer.verdict == "same" or answer.reason == HANDED_ON:
        return Answer("unchecked", reason=left_out)
    return replace(answer, warnings=[*answer.warnings, left_out])


def _answer(answerer: Answerer, use: Use, signature: Signature, replayed: list[Way]) -> Answer:
    operator = answerer.catalog.operator_of[use.api]

    def scanned(arguments: Arguments) -> Way:
        return scanned_way(arguments, operator, signature)

    def ask(ways: list[Way]) -> Answer:
        answer = answerer.answer(use.api, anonymous(ways))
        answer = replace(answer, warnings=answer.warnings + warnings(sure))
        return in_own_words(answer, use.code, ways, signature, [each.name for each in sure])

    ways, misfit = _bound(scanned, use.calls)
    free = _bound(scanned, use.unassumed)[0]
    sure = [each for each in use.changes if is_sure(each, use) and changed_ways(ways, [each])]
    ways, free = (each + changed_ways(each, sure) for each in (ways, free))
    open_names = (name for way in free or ways for name, value in way.given.items() if unknowns(value))
    variable = tuple(dict.fromkeys([*open_names, *(each.name for each in sure)]))
    if replayed:
        answer = ask([_as_written(way, use, ways, variable, signature) for way in replayed])
        if answer.fix and variable:
            answer.fix_evidence = f"{answer.fix_evidence}, with the traced values"
        return answer
    if not ways:
        return Answer("unchecked", reason=misfit or HANDED_ON)
    assumptions = sorted({text for call in use.calls for text in call.assumptions})
    assumptions += sorted(
        {f"{call.kwargs[MORE]} may hold any other argument" for call in use.calls if MORE in call.kwargs}
    )

    answer = general = ask(free or ways)
    # A prediction for all values covers the assumed ones. A run may find what no rule foresees.
    if free and (general.verdict != "same" or answerer.observer.runs):
        assumed = [replace(way, variable=variable) for way in ways]
        as_assumed = ask(assumed)
        is_missed = general.verdict == "same" and as_assumed.kinds  # a default that no guess is like
        if general.fix and (is_missed or _has_other_spellings(ways, free)):
            both = ask(free + assumed)
            general = replace(
                general, translation=both.translation, fix=both.fix, fix_evidence=both.fix_evidence
            )
        answer = _beyond_assumptions(as_assumed, general)
    # Of an object that may be anything, only a literal value is reason enough for an alarm.
    for change in (each for each in use.changes if each not in sure and answer.verdict == "same"):
        if (others := changed_ways(ways, [change], literals_only=True)) and (after := ask(others)).kinds:
            condition = f"{after.condition or 'differs'}, if {change.where} sets this module's {change.name}"
            answer = replace(after, verdict="depends", condition=condition)
    return replace(answer, assumptions=assumptions)


def _has_other_spellings(assumed: list[Way], free: list[Way]) -> bool:
    """A line for any value may hold for plain numbers only, while the default is a sequence or None."""
    names = {name for way in free for name, value in way.given.items() if isinstance(value, Unknown)}
    values = (way.given[name] for way in assumed for name in names & way.given.keys())
    return any(value is None or isinstance(value, tuple | list) for value in values)


def _beyond_assumptions(assumed: Answer, general: Answer) -> Answer:
    """`general` is for whatever a caller may pass. What holds only for a default is not `same`."""
    if general.verdict == "unchecked":
        return assumed
    if assumed.verdict == "unchecked" or assumed.verdict == general.verdict == "same":
        return general
    if assumed.verdict == "same":
        condition = f"the same as assumed; with other values it {general.condition or 'differs'}"
        return replace(general, verdict="depends", condition=condition)
    # A replacement that spelled out the default would change the program.
    assumed = replace(assumed, translation=assumed.translation and general.translation)
    return replace(assumed, fix=general.fix, fix_evidence=general.fix_evidence) if general.fix else assumed


def _as_written(
    traced: Way, use: Use, ways: list[Way], variable: tuple[str, ...], signature: Signature
) -> Way:
    """A trace has values by name. The source tells which are passed by position, and which may vary."""
    positional = ways[0].positional if ways else ()
    if any(MORE in call.kwargs for call in use.calls):
        variable = tuple(name for name in variable if name in traced.given)
    given = dict(traced.given)
    # The trace of a module that was changed later has the kernel's size for a stride that was left out.
    is_left_out = bool(ways) and all("stride" not in way.given for way in ways)
    if is_left_out and alike(given.get("stride"), given.get("kernel_size")):
        given.pop("stride", None)
    defaults = {name: signature.parameters[name].default for name in (*positional, *variable)}
    return Way(given | (defaults | given), positional, traced.tensors, variable)


def _bound(bind: Callable[[Any], Way], calls: Sequence[Any]) -> tuple[list[Way], str | None]:
    """The calls that fit the signature, and what is wrong with one that does not."""
    ways, misfit = [], None
    for call in calls:
        try:
            ways.append(bind(call))
        except InputError as error:
            misfit = f"The arguments do not fit PyTorch's signature: {error}"
    return ways, misfit


def in_own_words(
    answer: Answer, code: str, ways: list[Way], signature: Signature, changed: Sequence[str] = ()
) -> Answer:
    words = spellings(code, ways, signature, changed)
    return replace(
        answer,
        condition=answer.condition and spelled(answer.condition, words),
        translation=answer.translation and spelled(answer.translation, words),
        fix=answer.fix and spelled(answer.fix, words),
        warnings=[spelled(each, words) for each in answer.warnings],
    )
