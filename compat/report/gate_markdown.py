"""The result of the gate as a Markdown summary for the page of a CI job."""

from compat.check.gate_results import Failure, GatedMapping, GateResult
from compat.report.gate_terminal import accepted_rows, plain_details
from compat.report.gate_text import CHANGES, example, headline, subject, totals
from compat.report.markdown import code_block, code_span, escaped
from compat.report.wording import counted, environment_line, untested_versions

MAX_DETAILED = 40  # GitHub drops a summary of more than 1 MiB
MAX_SCRIPT = 8000
MAX_ROWS = 500


def gate_markdown(result: GateResult) -> str:
    failures = result.failures
    parts = [
        f"## opparity gate: {'passed' if result.ok else 'failed'}",
        escaped(headline(result)),
        f"{escaped(environment_line(result.check.setting))}. {totals(result)}",
    ]
    parts += map(escaped, [] if result.ok else untested_versions(result.check))
    rows = [(CHANGES[each.change], gated, subject(each)) for gated, each in failures]
    rows += [("warning", gated, warning) for gated in result.mappings for warning in gated.warnings]
    rows += [(label, gated, line) for gated in result.mappings for label, line in accepted_rows(gated)]
    if rows:
        lines = [f"| {label} | {_name(gated)} | {escaped(what)} |" for label, gated, what in rows[:MAX_ROWS]]
        parts.append("\n".join(["| Finding | Mapping | What |", "| --- | --- | --- |", *lines]))
    for gated, failure in failures[:MAX_DETAILED]:
        parts += _section(failure, gated, result)
    if len(failures) > MAX_DETAILED or len(rows) > MAX_ROWS:
        parts.append(f"This page is cut short. The job's log has all {counted(len(failures), 'failure')}.")
    return "\n\n".join(parts) + "\n"


def _name(gated: GatedMapping) -> str:
    return code_span(gated.checked.target or gated.checked.source)


def _section(failure: Failure, gated: GatedMapping, result: GateResult) -> list[str]:
    parts = [f"### {CHANGES[failure.change].capitalize()} in {_name(gated)}", escaped(failure.summary)]
    if details := plain_details(failure, gated, result):
        parts.append(code_block(details, "text"))
    if (script := example(failure, result)["script"]) and len(script) <= MAX_SCRIPT:
        block = code_block(script, result.check.catalog.target.spec.language)
        parts += ["<details><summary>Script</summary>", block, "</details>"]
    return parts
