"""The results of `discover`, for the terminal."""

from rich.console import Console

from compat.check.discover.proposals import GOOD_PRECISION, Proposal
from compat.check.discover.running import Discovery
from compat.check.session import Setting
from compat.report.console import kind_style, labelled, print_script, text
from compat.report.discover_records import spec_text
from compat.report.trial_terminal import Row, call_rows, result_rows
from compat.report.wording import counted, environment_line, kind_label


def print_discoveries(discoveries: list[Discovery], setting: Setting, console: Console) -> None:
    for discovery in discoveries:
        console.print(text(f"{discovery.source} -> {discovery.target or 'no counterpart'}", "bold"))
        for proposal in discovery.proposals:
            _print_proposal(proposal, setting, console)
        if discovery.proposals:
            console.print()
        _print_outcome(discovery, console)
        console.print()
    console.print(text(environment_line(setting), "dim"))


def _print_outcome(discovery: Discovery, console: Console) -> None:
    if not discovery.cases:
        console.print(text("Not run: it is unavailable here.", "dim"))
    elif not discovery.proposals:
        console.print(text(f"The specs explain all of {counted(discovery.cases, 'case')}."))
    elif not discovery.terms:
        console.print(text("No rule was confirmed. More --cases may help, or a new feature in the spec."))
    else:
        total = discovery.new_unexplained
        share = f"{total - discovery.still_unexplained:,} of the {counted(total, 'new case')}"
        console.print(text(f"These rules explain {share} that the specs do not."))
        console.print(text(f"Reword the notes, then add them at {discovery.place}"), soft_wrap=True)
        print_script(spec_text([discovery]), console)


def _print_proposal(proposal: Proposal, setting: Setting, console: Console) -> None:
    kind, phase, _ = proposal.look
    heading = text(kind_label(kind, phase), kind_style(kind))
    if not proposal.condition:
        heading.append(f" in {counted(proposal.count, 'case')}; no condition was found", "default")
    else:
        words = proposal.condition if proposal.condition == "always" else f"when {proposal.condition}"
        heading.append(text(f" {words}", "bold default"))
    rows: list[Row] = [("new cases", _figures(proposal))] if proposal.condition else []
    rows += call_rows(proposal.trial, setting) + result_rows(proposal.trial, proposal.difference, setting)
    console.print()
    console.print(heading)
    console.print(labelled(rows))


def _figures(proposal: Proposal) -> str:
    if proposal.precision is None:
        return "none lay inside the condition, so it is left out"
    figures = f"precision {_share(proposal.hits, proposal.inside)}"
    if proposal.recall is not None:
        figures += f", recall {_share(proposal.explains, proposal.explains + proposal.misses)}"
    if proposal.confirmed:
        return figures
    if proposal.precision < GOOD_PRECISION:
        return f"{figures}; below {GOOD_PRECISION:.0%}, so it is left out"
    return f"{figures}; {'disproved' if proposal.disproved else 'it adds nothing'}, so it is left out"


def _share(part: int, whole: int) -> str:
    """Rounded down, so that 100% means all."""
    return f"{100 * part // whole}% ({part:,}/{whole:,})"
