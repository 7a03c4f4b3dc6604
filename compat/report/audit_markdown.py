"""An audit as a Markdown page."""

from compat.audit.results import Audit, Site
from compat.report.audit_text import causes, label, rows, summary
from compat.report.markdown import code_span, escaped
from compat.report.wording import counted

CODE_ROWS = ("original", "translated", "use")
REMARK = "   ("  # parts a row's call from the remark on it


def markdown(audit: Audit) -> str:
    title = "Migration audit" if audit.command == "audit" else "Verification of a port"
    lines = [f"# {title}"]
    for line in summary(audit):
        lines += [f"- {escaped(line[2:])}"] if line.startswith("- ") else ["", escaped(line)]
    for cause in causes(audit):
        sites = counted(sum(map(len, cause.findings)), "site")
        heading = label(cause.findings[0][0].answer).capitalize()
        lines += ["", f"## {heading} ({sites})", "", escaped(cause.title), ""]
        for finding in cause.findings:
            lines += _finding(finding)
    return "\n".join(lines)


def _finding(sites: list[Site]) -> list[str]:
    lines = [f"- {code_span(sites[0].code)} at {', '.join(code_span(site.place) for site in sites)}"]
    for key, value in rows(sites[0]):
        call, parted, remark = value.partition(REMARK)
        shown = (
            code_span(call) + escaped(" (" * bool(parted) + remark) if key in CODE_ROWS else escaped(value)
        )
        lines.append(f"  - **{key}:** {shown}")
    return lines
