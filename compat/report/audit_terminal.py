"""An audit for the terminal."""

from rich.console import Console
from rich.text import Text

from compat.audit.results import Audit, Site
from compat.report.audit_text import causes, label, rows, summary
from compat.report.wording import counted, printable

STYLES = {"differs": "bold red", "depends": "bold yellow", "unchecked": "bold magenta", "same": "bold green"}
ROW_STYLES = {"use": "green", "beware": "yellow"}
COLUMN = 14


def print_audit(audit: Audit, console: Console) -> None:
    """Long lines are left to the terminal to wrap, so that a call or a path can be copied in one piece."""
    text = Text()
    for cause in causes(audit):
        sites = counted(sum(map(len, cause.findings)), "site")
        text.append(f"== {printable(cause.title)} ({sites})\n\n", "bold")
        for finding in cause.findings:
            _append_finding(text, finding)
    first, *rest = map(printable, summary(audit))
    text.append(first, "bold").append("".join(f"\n{line}" for line in rest))
    console.print(text, soft_wrap=True)


def _append_finding(text: Text, sites: list[Site]) -> None:
    site, *others = sites
    text.append(label(site.answer).ljust(COLUMN), STYLES[site.answer.verdict])
    text.append(printable(site.place), "cyan").append(f"   {printable(site.code)}\n")
    also_at = [("" if number else "also at", other.place) for number, other in enumerate(others)]
    for key, value in (*also_at, *rows(site)):
        text.append(f"  {key}".ljust(COLUMN), "dim").append(printable(value) + "\n", ROW_STYLES.get(key, ""))
    text.append("\n")
