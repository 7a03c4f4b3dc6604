"""`docs`: checks the mappings, then runs the examples, traps and maps of each operator."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from compat.cases.examples import stored_examples
from compat.check.lanes import Lanes
from compat.check.options import Options, Progress, no_progress
from compat.check.pages.cures import add_fallback_cures, find_cure, needs_cure
from compat.check.pages.evidence import Evidence, Example, Topic
from compat.check.pages.listings import add_listings
from compat.check.pages.plain import agreeing_trials, dtype_probes, ordinary_cases
from compat.check.pages.size_maps import size_map
from compat.check.pages.traps import find_traps
from compat.check.results import CheckResult, MappingResult
from compat.check.runner import check_mappings
from compat.check.session import Session
from compat.check.trial import Trial
from compat.spec.catalog import Catalog
from compat.spec.model import Mapping
from compat.spec.schema import KINDS

MAX_MAPS = 3  # on one page


@dataclass(frozen=True)
class Gathered:
    result: CheckResult
    pages: list[Evidence]


def has_page(mapping: Mapping) -> bool:
    """Also where a spec says that there is no counterpart; not where the specs are silent."""
    return bool(mapping.target) or mapping.place is not mapping.operator.place


def whole_operators(catalog: Catalog, patterns: Sequence[str]) -> list[Mapping]:
    """A page is about an operator, so one of its APIs selects them all."""
    chosen = {each.operator.name for each in catalog.select(patterns)}
    return [each for each in catalog.mappings if each.operator.name in chosen]


def gather(patterns: Sequence[str], options: Options, progress: Progress = no_progress) -> Gathered:
    session = Session(options)
    cure = session.catalog.target.spec.fallback
    fallback = Session(replace(options, target=cure)) if cure and session.workers else None
    mappings = whole_operators(session.catalog, patterns)
    by_operator: dict[str, list[MappingResult]] = {
        each.operator.name: [] for each in mappings if has_page(each)
    }
    progress("Starting the frameworks", 0, 0)
    with Lanes(session, len(by_operator) or 1) as lanes:
        result = check_mappings(lanes, mappings, progress)
        for each in result.mappings:
            drop_chance_findings(session.catalog, each)
            by_operator.get(each.mapping.operator.name, []).append(each)
        tasks = [
            (Evidence(name, _topics(results)), [r.mapping.key for r in results if r.verdict != "unavailable"])
            for name, results in by_operator.items()
        ]
        pages = []
        for page in lanes.map(_complete, tasks):
            pages.append(page)
            progress("Running the examples", len(pages), len(tasks))
    if fallback:
        add_fallback_cures(fallback, pages, progress)
    return Gathered(result, pages)


def drop_chance_findings(catalog: Catalog, result: MappingResult) -> None:
    """Chance decides whether a memory fault aborts PyTorch, so one counts only with a stored example."""
    stored = {rule for rule, _ in stored_examples(catalog, result.mapping)}
    for rule in result.mapping.operator.faults.values():
        if "crash" in rule.kinds and rule.id not in stored:
            result.tally.findings.pop(rule.id, None)
        elif "crash" in rule.kinds and rule.id in result.tally.findings:
            result.tally.findings[rule.id].ordinary = True  # or chance would decide its mark on the index


def _topics(results: list[MappingResult]) -> list[Topic]:
    """A rule that reads the same for several mappings is one topic, shown on the first of them."""
    topics: dict[tuple[str, ...], Topic] = {}
    for result in results:
        key = result.mapping.key
        found = [
            Topic([key], each.cause, each.explained, each.kinds, Example(key, each.trial, each.cause))
            for each in result.findings
        ]
        for topic in found + [Topic([key], rule.id, True, list(rule.kinds), None) for rule in result.stale]:
            rule = result.mapping.rule(topic.cause) if topic.explained else None
            reading = (rule.note, rule.words or rule.condition) if rule else ()
            first = topics.setdefault((topic.cause, str(bool(topic.example)), *reading), topic)
            if first is not topic:
                first.mappings.append(key)
                first.kinds = [kind for kind in KINDS if kind in first.kinds + topic.kinds]
    faults = results[0].mapping.operator.faults
    return sorted(topics.values(), key=lambda t: (not t.example, t.cause in faults, KINDS.index(t.kinds[0])))


def _complete(session: Session, task: tuple[Evidence, list[str]]) -> Evidence:
    page, running = task[0], [session.catalog.by_key[key] for key in task[1]]
    for topic in page.topics:
        if topic.example:
            _settle(session, topic.example)
            add_listings(session, topic.example)
            if needs_cure(topic.example):
                others = [each for each in running if each.key not in topic.mappings]
                topic.example.cure = find_cure(session, topic.example, others)
    if session.setting.measured:
        _add_maps(session, page)
        _add_plain_use(session, page, running)
    return page


def _settle(session: Session, example: Example) -> None:
    """Prefers the stored case: it is the same for every seed, which a generated one need not be."""
    mapping = session.catalog.by_key[example.mapping]
    stored = [case for rule, case in stored_examples(session.catalog, mapping) if rule == example.cause]
    if stored and stored[0].to_json() != example.trial.case.to_json():
        trial = session.run(mapping, stored[:1])[0]
        example.trial = trial if example.cause in trial.causes() else example.trial
    features = session.setting.features(mapping, example.trial.case)
    example.invalid = bool(features.get("invalid"))
    is_fault = example.cause in mapping.operator.faults
    unsafe = session.setting.unsafe_conditions(mapping)
    example.corrupts = is_fault and example.backward and any(each.holds(features) for each in unsafe)


def _add_maps(session: Session, page: Evidence) -> None:
    drawn: dict[str, object] = {}
    for topic in page.topics:
        if topic.example and topic.explained and topic.cause not in drawn and len(drawn) < MAX_MAPS:
            mapping = session.catalog.by_key[topic.example.mapping]
            found = size_map(session, mapping, mapping.rule(topic.cause), topic.example.trial.case)
            if found and found.cells not in drawn.values():
                topic.size_map = found
                drawn[topic.cause] = found.cells


def _add_plain_use(session: Session, page: Evidence, running: list[Mapping]) -> None:
    for api in session.catalog.operators[page.operator].apis:
        if api not in session.setting.source_signatures:
            continue
        first = session.catalog.of_source(api)[0]
        cases = ordinary_cases(session, first)
        own = [mapping for mapping in running if mapping.source == api]
        for mapping in own:
            agreeing = agreeing_trials(session, mapping, cases)
            if agreeing and mapping is own[0]:
                page.plain[mapping.key] = add_listings(session, Example(mapping.key, agreeing[0]))
            page.probes[mapping.key] = dtype_probes(session, mapping, agreeing)
            page.traps[mapping.key] = find_traps(session, mapping, cases)
        if cases and not own:
            trial = Trial(replace(cases[0], backward=False), None, "unavailable")
            page.missing.append(add_listings(session, Example(first.key, trial)))
