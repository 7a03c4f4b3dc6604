"""The result of the gate, for the terminal."""

from rich.console import Console
from rich.text import Text

from compat.check.gate_results import Failure, GatedMapping, GateResult
from compat.report.console import as_plain_text, labelled, print_script, text
from compat.report.gate_text import CHANGES, example, headline, subject, totals
from compat.report.trial_terminal import Row, call_rows, result_rows
from compat.report.wording import environment_line, untested_versions


def print_gate(result: GateResult, console: Console) -> None:
    for gated in result.mappings:
        accepted = accepted_rows(gated) if result.updated else []
        if not (gated.failures or gated.warnings or accepted):
            continue
        console.print(text(gated.checked.mapping.key, "bold underline"), soft_wrap=True)
        for failure in gated.failures:
            heading = Text("\n").append(CHANGES[failure.change].upper(), "bold red").append("  ")
            console.print(heading.append(text(subject(failure), "bold")))
            console.print(labelled([("", failure.summary)], 0))
            if rows := failure_rows(failure, gated, result):
                console.print(labelled(rows))
            if script := example(failure, result)["script"]:
                print_script(script, console)
        if remarks := accepted + [("warning", warning) for warning in gated.warnings]:
            console.print(labelled(remarks))
        console.print()
    console.print(text(environment_line(result.check.setting)))
    console.print(text(totals(result)))
    console.print(text(headline(result), "green" if result.ok else "bold red"))
    if not result.ok:
        for line in untested_versions(result.check):
            console.print(text(line))
        console.print(text("To accept these changes, run again with --baseline FILE --update.", "dim"))


def failure_rows(failure: Failure, gated: GatedMapping, result: GateResult) -> list[Row]:
    setting, rows = result.check.setting, list[Row]()
    if failure.rule:
        rule = gated.checked.mapping.rule(failure.rule)
        rows += [("rule", rule.note), ("in", str(rule.place))]
    if trial := failure.trial:
        rows += call_rows(trial, setting)
        if failure.difference:
            rows += result_rows(trial, failure.difference, setting)
        elif trial.state in ("same", "both-refuse"):
            rows.append(("result", "both sides agree" if trial.state == "same" else "both sides refuse it"))
    return rows


def accepted_rows(gated: GatedMapping) -> list[tuple[str, str]]:
    accepted = gated.accepted
    lines = ["it does not run"] * accepted.not_running
    lines += [f"the rule {rule} does not reproduce" for rule in accepted.stale]
    lines += [f"the rule {rule} reproduces only in part" for rule in accepted.narrower]
    for entry in accepted.entries:
        varies = "; it varies from run to run, so it is not pinned" if entry.seen is None else ""
        lines.append(entry.symptom + (f", when {entry.when}" if entry.when else "") + varies)
    return [("accepted", line) for line in lines]


def plain_details(failure: Failure, gated: GatedMapping, result: GateResult) -> str:
    """The rows of a failure as text, for the other views."""
    page = as_plain_text(lambda console: console.print(labelled(failure_rows(failure, gated, result))))
    return "\n".join(line[2:] for line in page.splitlines()).strip("\n")
