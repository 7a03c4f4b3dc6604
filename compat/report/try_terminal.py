"""The results of `try`, for the terminal."""

from itertools import groupby

from rich.console import Console
from rich.text import Text

from compat.cases.case import describe
from compat.check.results import TryResult
from compat.check.scripts import script
from compat.check.session import Setting
from compat.check.trial import ROUGH, Difference
from compat.report.console import VERDICT_STYLES, kind_style, labelled, print_script, text
from compat.report.records import MAX_PRINTED_ELEMENTS
from compat.report.trial_terminal import MAX_MESSAGE, Row, result_rows
from compat.report.wording import environment_line, kind_label
from compat.spec.catalog import Catalog
from compat.spec.schema import KINDS


def print_tries(
    results: list[TryResult], catalog: Catalog, setting: Setting, console: Console, scripts: bool = False
) -> None:
    for call, group in groupby(results, lambda each: each.call):
        tries = list(group)
        heading = text(call, "bold").append(
            text(f"   {tries[0].trial.case.describe_tensors()}", "not bold dim")
        )
        console.print(heading, soft_wrap=True)
        for each in tries:
            _print_try(each, setting, console)
            if scripts and each.trial.differences and each.trial.case.input.size <= MAX_PRINTED_ELEMENTS:
                backward = all(d.phase == "backward" for d in each.trial.differences)
                print_script(script(catalog, setting, each.trial, backward), console)
        console.print()
    fallback = catalog.target.spec.fallback
    if fallback and any(each.verdict == "differs" for each in results):
        console.print(text(f"To try a replacement, run this with --target {fallback}."))
    console.print(text(environment_line(setting), "dim"))


def _print_try(result: TryResult, setting: Setting, console: Console) -> None:
    trial = result.trial
    line = Text("\n").append(result.verdict.upper().ljust(13), f"bold {VERDICT_STYLES[result.verdict]}")
    if not (shown := trial.target_call or result.target):
        console.print(line.append(text(_agreement(result, setting))))
        return
    console.print(line.append(text(str(shown))), soft_wrap=True)
    if not trial.differences:
        console.print(labelled([("", _agreement(result, setting))]))
    for at, difference in enumerate(sorted(trial.differences, key=lambda each: KINDS.index(each.kind))):
        if at:
            console.print()
        console.print(labelled(_difference_rows(result, difference, setting)))
    if trial.is_rough:
        console.print(labelled([("beware", f"{ROUGH} Try fewer samples or channels.")]))


def _difference_rows(result: TryResult, difference: Difference, setting: Setting) -> list[Row]:
    label = kind_label(difference.kind, difference.phase)
    rows: list[Row] = [("kind", text(label, kind_style(difference.kind)))]
    for rule in map(result.mapping.rule, difference.rules):
        code = f"; error code {rule.code}" if rule.code else ""
        rows.append(("why", text(rule.note).append(text(f" ({rule.id}{code})", "dim"))))
    if not difference.explained and result.translated:
        rows.append(("why", text(f"No rule explains {'the rest' if difference.rules else 'this'}.", "bold")))
    return rows + result_rows(result.trial, difference, setting)


def _agreement(result: TryResult, setting: Setting) -> str:
    trial, target = result.trial, setting.target
    if not trial.target_call and result.target:
        return f"{target} has no such API."
    if not trial.target_call:
        return result.mapping.note or f"{target.framework} has no counterpart."
    if not (trial.source and trial.target):
        return "No documented limit speaks against this call. It was not run."
    if trial.state == "unavailable":
        rule = trial.unavailable_rule and result.mapping.rule(trial.unavailable_rule)
        return rule.note if rule else trial.target.forward.message[:MAX_MESSAGE]
    if trial.state == "both-refuse":
        return f"Both refuse it: {trial.source.forward.message[:MAX_MESSAGE]}"
    if trial.state == "skipped":
        return f"Neither side gave a result: {trial.source.forward.message}"
    outputs, backward = trial.source.forward.outputs, trial.target.backward
    parts = [
        "values",
        *["indices"] * (len(outputs) > 1),
        *["gradients"] * bool(backward and backward.computed),
    ]
    listed = " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))
    return f"{listed.capitalize()} agree; the output is {describe(outputs[0])}."
