"""The result of `check`, for the terminal: a summary, and in detail for one API or for any news."""

from collections import Counter

from rich.console import Console
from rich.text import Text

from compat.check.results import CheckResult, MappingResult
from compat.check.scripts import script
from compat.check.tally import Finding
from compat.report.console import VERDICT_STYLES, kind_style, labelled, print_script, table, text
from compat.report.parameters import parameter_rows
from compat.report.records import MAX_PRINTED_ELEMENTS
from compat.report.trial_terminal import Row, call_rows, result_rows
from compat.report.wording import (
    condition_words,
    counted,
    environment_line,
    kind_label,
    short_name,
    side_names,
    untested_versions,
)

MAX_ROWS_WITHOUT_COUNTERPART = 8
COLUMNS = {
    "vals": ("values", "indices", "ties"),
    "grad": ("gradient",),
    "shape": ("shape", "dtype"),
    "crash": ("crash", "timeout"),
    "error": ("refuses", "accepts"),
}
LEGEND = (
    "Causes of: wrong values or indices, wrong gradients, another shape or dtype, a crash, "
    "an error on one side only. F is nn.functional; ! marks news."
)


def print_check(result: CheckResult, console: Console, scripts: bool = False) -> None:
    in_detail = _is_about_one_api(result) or scripts
    for each in result.mappings:
        if each.verdict != "unavailable" and (in_detail or not each.ok):
            console.print(text(f"{each.source} -> {each.target}", "bold underline"), soft_wrap=True)
            if in_detail:
                _print_parameters(each, result, console)
            for finding in each.findings if in_detail else each.unexplained:
                print_finding(finding, each, result, console, scripts or not finding.explained)
            print_faulty_rules(each, result, console)
            console.print()
    _print_summary(result, console)
    console.print(text(LEGEND, "dim"))
    if warnings := [("warning", f"{each.target}: {w}") for each in result.mappings for w in each.warnings]:
        console.print(labelled(warnings, 0))
    console.print()
    for line in closing_lines(result, in_detail):
        console.print(line)


def _is_about_one_api(result: CheckResult) -> bool:
    """One operator, or one target API, which may serve several operators."""
    operators = {each.mapping.operator.name for each in result.mappings}
    targets = {each.mapping.target for each in result.mappings}
    return len(operators) == 1 or (len(targets) == 1 and None not in targets)


def _print_summary(result: CheckResult, console: Console) -> None:
    rows, previous = table(*side_names(result.setting).values(), *COLUMNS), None
    for column in rows.columns[2:]:
        column.justify, column.no_wrap = "right", True
    rows.padding = (0, 0)
    lacking = [each for each in result.mappings if not each.target]
    folded = len(lacking) > MAX_ROWS_WITHOUT_COUNTERPART
    for each in result.mappings:
        if folded and not each.target:
            continue
        source = text(short_name(each.source) if each.source != previous else "")
        previous = each.source
        target = text(
            short_name(each.target) if each.target else "no counterpart", VERDICT_STYLES[each.verdict]
        )
        if each.verdict == "differs":
            counts = [sum(bool({*f.kinds} & {*kinds}) for f in each.findings) for kinds in COLUMNS.values()]
            styles = [kind_style(kinds[0]) for kinds in COLUMNS.values()]
            cells = [
                text(str(n), style) if n else text(".", "dim")
                for n, style in zip(counts, styles, strict=True)
            ]
            target.stylize("default")
        else:
            cells = [text("same", "green") if each.verdict == "same" else text("n/a", "dim")]
        rows.add_row(source, target.append("" if each.ok else " !", "bold red"), *cells)
    console.print(rows)
    if folded:
        console.print(text(f"{len(lacking)} APIs have no counterpart; `opparity list` names them.", "dim"))


def closing_lines(result: CheckResult, in_detail: bool = True) -> list[Text]:
    verdicts = Counter(each.verdict for each in result.mappings)
    unavailable = (
        f"{verdicts['unavailable']} n/a" + " (no such API, or no kernel here)" * result.setting.measured
    )
    counts = f"{verdicts['same']} same, {verdicts['differs']} differ, {unavailable}"
    lines = [
        text(environment_line(result.setting)),
        text(f"{counted(result.cases, 'case')}, seed {result.options.seed}: {counts}."),
    ]
    problems = {
        "unexplained difference": sum(len(each.unexplained) for each in result.mappings),
        "stale rule": sum(len(each.stale) for each in result.mappings),
        "disproved rule": sum(len(each.disproved) for each in result.mappings),
    }
    if not result.ok:
        found = ", ".join(counted(count, noun) for noun, count in problems.items() if count)
        return [*lines, text(f"Found {found}.", "bold red"), *map(text, untested_versions(result))]
    if differing := next((each.source for each in result.mappings if each.verdict == "differs"), None):
        lines.append(text("The specs explain every difference.", "green"))
        if not in_detail:
            lines.append(text(f"To see them, check one API by its full name, such as {differing}.", "dim"))
    return lines


def _print_parameters(each: MappingResult, result: CheckResult, console: Console) -> None:
    rows = table(*side_names(result.setting).values(), "Difference")
    for row in parameter_rows(each.mapping, result.setting):
        notes = text(" ".join(row.notes), "yellow" if row.trap else "")
        rows.add_row(text(str(row.source or "-")), text(str(row.target or "-")), notes)
    console.print("", rows if rows.row_count else "", sep="")
    if each.mapping.note:
        console.print(text(each.mapping.note))


def print_finding(
    finding: Finding, each: MappingResult, result: CheckResult, console: Console, with_script: bool
) -> None:
    difference, trial = finding.difference, finding.trial
    label = kind_label(difference.kind, difference.phase).upper()
    heading = Text("\n").append(label, kind_style(difference.kind)).append("  ")
    heading.append(
        text(finding.cause, "bold") if finding.explained else text("UNEXPLAINED", "bold red reverse")
    )
    seen = f"  {finding.count:,} of {counted(each.cases, 'case')}"
    if (precision := each.precision(finding.cause)) is not None:
        seen += f", precision {precision:.0%}"
    console.print(heading.append(seen if trial.measured else "", "dim"))
    rows: list[Row] = []
    if finding.explained:
        rule = each.mapping.rule(finding.cause)
        console.print(labelled([("", rule.note)], 0))
        rows += [] if rule.holds else [("occurs", condition_words(rule))]
    console.print(
        labelled(rows + call_rows(trial, result.setting) + result_rows(trial, difference, result.setting))
    )
    if with_script and trial.case.input.size <= MAX_PRINTED_ELEMENTS:
        print_script(script(result.catalog, result.setting, trial, difference.phase == "backward"), console)


def print_faulty_rules(each: MappingResult, result: CheckResult, console: Console) -> None:
    for rule in each.stale:
        console.print(Text("\n").append("STALE  ", "bold red").append(text(rule.id, "bold")))
        seen = f"{counted(each.tally.inside[rule.id], 'case')} inside its condition, and none shows it"
        console.print(labelled([("rule", rule.note), ("result", seen), ("in", str(rule.place))]))
    for rule_id, trial in each.disproved.items():
        rule = each.mapping.rule(rule_id)
        console.print(Text("\n").append("DISPROVED  ", "bold red").append(text(rule.id, "bold")))
        rows = [("rule", rule.note), *call_rows(trial, result.setting), ("result", "it runs, and agrees")]
        console.print(labelled([*rows, ("in", str(rule.place))]))
