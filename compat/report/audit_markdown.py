"""An audit as a Markdown page."""

import re

from compat.audit.results import Audit, Site
from compat.report.audit_text import causes, label, rows, summary
from compat.report.wording import counted, printable

CODE_ROWS = ("original", "translated", "use")
REMARK = "   ("  # parts a row's call from the remark on it


def markdown(audit: Audit) -> str:
    title = "Migration audit" if audit.command == "audit" else "Verification of a port"
    lines = [f"# {title}"]
    for line in summary(audit):
        lines += [f"- {_text(line[2:])}"] if line.startswith("- ") else ["", _text(line)]
    for cause in causes(audit):
        sites = counted(sum(map(len, cause.findings)), "site")
        heading = label(cause.findings[0][0].answer).capitalize()
        lines += ["", f"## {heading} ({sites})", "", _text(cause.title), ""]
        for finding in cause.findings:
            lines += _finding(finding)
    return "\n".join(lines)


def _finding(sites: list[Site]) -> list[str]:
    lines = [f"- {_code(sites[0].code)} at {', '.join(_code(site.place) for site in sites)}"]
    for key, value in rows(sites[0]):
        call, parted, remark = value.partition(REMARK)
        shown = _code(call) + _text(" (" * bool(parted) + remark) if key in CODE_ROWS else _text(value)
        lines.append(f"  - **{key}:** {shown}")
    return lines


def _text(text: str) -> str:
    return re.sub(r"[\\`*\[\]<>|&~$#@]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", printable(text))


def _code(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    space = " " * (len(fence) > 1)
    return f"{fence}{space}{printable(text)}{space}{fence}"
