"""The words and the order of an audit's report, which all its formats share."""

from collections.abc import Iterator
from textwrap import shorten
from typing import NamedTuple

from compat.audit.results import KINDS, VERDICTS, Answer, Audit, Site
from compat.report.wording import counted, extent, short_name

MAX_MESSAGE = 200
LABELS = {
    "values": "WRONG VALUES",
    "indices": "WRONG INDEX",
    "gradient": "WRONG GRAD",
    "ties": "OTHER TIE",
    "shape": "WRONG SHAPE",
    "dtype": "WRONG DTYPE",
    "crash": "CRASHES",
    "timeout": "HANGS",
    "refuses": "REFUSED",
    "unavailable": "UNAVAILABLE",
    "accepts": "NO ERROR",
}
BASES = {
    "measured": "Measured: the calls were run on both frameworks, with PyTorch {version}.",
    "specs": "Not run: the verdicts come from the specs alone, for PyTorch {version}.",
    "documented": "Documented, not measured: the verdicts come from the vendor's documents.",
}


class Cause(NamedTuple):
    title: str
    findings: list[list[Site]]  # the sites of one finding have the same call and the same answer


def label(answer: Answer) -> str:
    return LABELS[answer.kinds[0]] if answer.kinds else answer.verdict.upper()


def cause_title(answer: Answer) -> str:
    if answer.verdict == "same":
        return "These behave the same, written as shown."
    return answer.reason or next(iter(answer.causes), "No rule of the specs explains this.")


def causes(audit: Audit) -> list[Cause]:
    """Silently wrong values first, then shapes, then refusals; what is certain before what depends."""

    def rank(site: Site) -> tuple[int, int]:
        kinds = site.answer.kinds
        return KINDS.index(kinds[0]) if kinds else len(KINDS), VERDICTS.index(site.answer.verdict)

    groups: dict[tuple[str, str], dict[str, list[Site]]] = {}
    for site in sorted(audit.counted, key=rank):
        findings = groups.setdefault((label(site.answer), cause_title(site.answer)), {})
        findings.setdefault(repr((site.code, *rows(site))), []).append(site)
    return [Cause(title, list(findings.values())) for (_, title), findings in groups.items()]


def error_text(answer: Answer) -> str | None:
    if not (difference := answer.difference):
        return None
    phase = "backward: " if difference.phase == "backward" and difference.mask is None else ""
    return phase + shorten(extent(difference), MAX_MESSAGE, placeholder=" ...")


def rows(site: Site) -> Iterator[tuple[str, str]]:
    """What there is to say under a site's heading, as pairs of a key word and its text."""
    answer = site.answer
    if site.original:
        yield "original", f"{site.original}   ({site.original_at})"
    if answer.condition:
        yield "depends", answer.condition
    for cause in answer.causes[1:]:
        yield "also", cause
    if answer.assumptions:
        yield "assumes", "; ".join(answer.assumptions)
    if answer.input:
        yield "input", answer.input
    if error := error_text(answer):
        share = f"   (in {answer.differing} of {answer.cases} cases)" if answer.differing else ""
        yield "result", error + share
    if answer.translation and answer.translation != answer.fix:
        yield "translated", answer.translation
    if answer.fix:
        yield "use", f"{answer.fix}   ({answer.fix_evidence})"
    elif answer.fix_evidence:
        yield "no fix", answer.fix_evidence
    for warning in answer.warnings:
        yield "beware", warning


def message(site: Site, audit: Audit) -> str:
    """One finding as a paragraph, for a code host to show beside its line."""
    basis = [_in_words(site.answer.basis, audit)] if site.answer.basis in ("specs", "documented") else []
    details = [f"{key}: {text}" for key, text in rows(site)]
    return "\n".join([f"{site.code}: {cause_title(site.answer)}", *details, *basis])


def _in_words(basis: str, audit: Audit) -> str:
    return BASES[basis].format_map(audit.environment["source"])


def summary(audit: Audit) -> list[str]:
    counts = audit.counts()
    tally = ", ".join(f"{n} {name}" for name, n in counts.items() if n or name != "suppressed")
    where = f" in {counted(audit.files, 'file')}" if audit.command == "audit" else ""
    lines = [f"{counted(len(audit.sites), 'site')}{where}, for {audit.target}: {tally}."]
    bases = {site.answer.basis for site in audit.sites}
    lines += [_in_words(basis, audit) for basis in BASES if basis in bases]
    if audit.other_calls:
        lines.append(f"Outside the specs, and not checked: {counted(audit.other_calls, 'other torch call')}.")
    if audit.caveats:
        lines.append("Unusual input differs too, and counts only with --strict:")
        lines += [f"- {what}: {', '.join(map(short_name, apis))}" for what, apis in audit.caveats.items()]
    if audit.unreadable:
        lines.append(f"{counted(len(audit.unreadable), 'file')} could not be read, in whole or in part:")
        lines += [f"- {file}: {why}" for file, why in audit.unreadable.items()]
    return lines + audit.notices
