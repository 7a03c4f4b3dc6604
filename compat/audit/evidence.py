"""Turns the observations of one call into a verdict, with its condition and an example."""

import re
from collections import Counter

from compat.audit.observers import Observation
from compat.audit.probes import Probe
from compat.audit.results import Answer, by_severity
from compat.audit.scan.values import unknowns
from compat.audit.templates import Slot, open_parameters
from compat.check.trial import ROUGH
from compat.spec.calls import show
from compat.spec.functions import compact
from compat.spec.model import Rule, starts_with_phrase

NEARLY_ALL = 0.85  # a wrong formula still gets the odd case right, such as an image of one pixel
MOST = 0.6
SURVIVED = (
    "No run crashed. The verdict rests on the rule, since a write outside a buffer is only fatal by chance."
)
OUTCOMES = {
    "values": "gives other values",
    "indices": "gives other indices",
    "ties": "picks another of equal maxima",
    "gradient": "gives another gradient",
    "shape": "gives another shape",
    "dtype": "gives another dtype",
    "crash": "crashes",
    "timeout": "hangs",
    "refuses": "is refused",
    "unavailable": "is not available",
}


def outcome(seen: Observation) -> str:
    return OUTCOMES[by_severity(set(seen.kinds))[0]]


def describe_input(probe: Probe) -> str:
    array = probe.case.input
    text = "x".join(map(str, array.shape)) + ("" if array.dtype.name == "float32" else f" {array.dtype.name}")
    if probe.unusual and probe.unusual not in text:
        return f"{text}, with {probe.unusual}"
    if not (traced := next(iter(probe.way.tensors.values()), None)):
        return text
    return (
        f"{text} (traced{'' if traced.shape == array.shape else ' as ' + 'x'.join(map(str, traced.shape))})"
    )


def conclude(seen: list[Observation], basis: str) -> Answer:
    """`seen` holds no void observation, and at least one other."""
    wrong = [each for each in seen if each.is_wrong]
    answer = Answer("same", basis, cases=len(seen) if basis == "measured" else 0)
    if any(each.is_rough for each in seen):
        answer.warnings.append(ROUGH)
    if not wrong:
        if seen[0].probe.way.tensors:
            inputs = (describe_input(each.probe) for each in seen if not each.probe.unusual)
            answer.input = _listed(list(dict.fromkeys(inputs)))
        return answer
    by_way: dict[int, list[Observation]] = {}
    for each in seen:
        by_way.setdefault(id(each.probe.way), []).append(each)
    failing = [group for group in by_way.values() if _always_differs(group)]
    is_traced = bool(seen[0].probe.way.tensors)
    answer.verdict = "differs" if len(failing) == len(by_way) or (is_traced and failing) else "depends"
    # The finding is named after what usually happens, and only then after the worst that can.
    counts = Counter(kind for each in wrong for kind in each.kinds)
    common = {kind for kind, count in counts.items() if 2 * count >= len(wrong)} or set(counts)
    answer.kinds = by_severity(common) + by_severity(set(counts) - common)
    hits = Counter(rule for each in wrong for rule in each.rules)
    rules = sorted(hits, key=lambda rule: (answer.kinds[0] not in rule.kinds, -hits[rule], rule.id))
    answer.rules = [rule.id for rule in rules]
    answer.causes = list(dict.fromkeys(r.note + (f" Error code: {r.code}." if r.code else "") for r in rules))
    seen_first = sorted(wrong, key=lambda each: each.state == "maybe" and bool(each.trial))
    example = min(
        seen_first,
        key=lambda e: (answer.kinds[0] not in e.kinds, bool(rules) and rules[0] not in e.rules),
    )
    if basis == "measured" and _is_only_predicted("crash", wrong):
        answer.warnings.append(SURVIVED)
    if answer.verdict == "depends":
        answer.condition = _condition(seen, wrong, rules, failing)
    if example.trial and answer.kinds != ["unavailable"]:
        varying = open_parameters([each.probe for each in seen])
        values = "".join(f", {name}={show(example.probe.features.argument(name))}" for name in varying)
        answer.input = describe_input(example.probe) + values
        answer.difference = min(
            example.trial.differences, key=lambda each: each.kind != answer.kinds[0], default=None
        )
        answer.differing = 0 if is_traced else sum(each.state != "maybe" for each in wrong)
    elif is_traced:
        answer.input = describe_input(example.probe)
    return answer


def _is_only_predicted(kind: str, wrong: list[Observation]) -> bool:
    return {each.state for each in wrong if kind in each.kinds} == {"maybe"}


def _always_differs(group: list[Observation]) -> bool:
    group = [each for each in group if not each.probe.unusual] or group
    sure = [each for each in group if each.state in ("differs", "unavailable")]
    if group[0].probe.way.tensors or len(sure) == len(group):
        return bool(sure)
    computed = [each for each in sure if "refuses" not in each.kinds]
    if len(computed) >= NEARLY_ALL * len(group):
        return True
    # A rule that the arguments alone settle holds whatever the shape, though some inputs hide it.
    hits = Counter(rule for each in sure for rule in each.rules if not rule.imprecise)
    return any(
        count >= MOST * len(group) and (not rule.when or rule.when.holds(sure[0].probe.settled()))
        for rule, count in hits.items()
    )


def _condition(
    seen: list[Observation], wrong: list[Observation], rules: list[Rule], failing: list[list[Observation]]
) -> str:
    varying = open_parameters([each.probe for each in seen])
    clauses = []
    for probe in (group[0].probe for group in failing):
        known = [
            name
            for name in varying
            if not unknowns(value := probe.way.given.get(name))
            and any(each.probe.way.given.get(name) != value for each in seen)
        ]
        if known:
            values = (f"{name} is {show(probe.features.argument(name))}" for name in known)
            clauses.append(f"when {' and '.join(values)}")
    settled = {id(each) for group in failing for each in group} if clauses else set()
    rest = [each for each in wrong if id(each) not in settled]
    for rule in rules:
        if probes := [each.probe for each in rest if rule in each.rules]:
            clauses.append(_clause(rule, probes))
    for each in rest:
        if not each.rules:
            clauses.append(f"with {each.probe.unusual}" if each.probe.unusual else "for some inputs")
    return "differs " + _listed(list(dict.fromkeys(clauses)), "; ", 4)


def _clause(rule: Rule, probes: list[Probe]) -> str:
    """The rule's own words, with the site's values where all cases agree on them."""

    def value(mark: re.Match[str]) -> str:
        tried = [probe.features.get(mark[1]) for probe in probes]
        if any(each is None or isinstance(each, bool) for each in tried):  # "without {align_corners}"
            return mark[1]
        if any(unknowns(probe.way.given.get(mark[1])) for probe in probes):
            return repr(Slot(mark[1]))
        if re.search(r"\ban? (\w+ )?$", mark.string[: mark.start()]):  # not "a fractional 1.5"
            return mark[1]
        values = {show(compact(each)) for each in tried}
        return values.pop() if len(values) == 1 and probes[0].settled().get(mark[1]) is not None else mark[1]

    if not (rule.words or rule.when or rule.where):
        return "for some inputs"
    words = rule.words or (rule.holds.text if rule.holds else rule.condition)
    return _joined(bool(rule.holds), re.sub(r"\{(\w+)\}", value, words))


def _joined(is_limit: bool, words: str) -> str:
    """Reads "when the batch is empty" for "unless the batch is not empty", and sets off a leading phrase."""
    # Dropping one "not" inverts a single statement only.
    if is_limit and (denial := re.fullmatch(r"((?:the )?\w+ is) not ((?:(?! and | or ).)+)", words)):
        return f"when {denial[1]} {denial[2]}"
    return f"{'unless' if is_limit else 'when'}{',' * starts_with_phrase(words)} {words}"


def _listed(items: list[str], separator: str = ", ", most: int = 3) -> str:
    return separator.join(items[:most]) + (f"{separator}and {len(items) - most} more" if items[most:] else "")
