"""Prints an audit or a verification in the chosen format. Fields of the JSON are only ever added."""

import json
from typing import Any

from compat.audit.results import Audit, Site
from compat.report.audit_text import error_text
from compat.report.records import SCHEMA, difference_record

FORMATS = ("markdown", "sarif", "github")  # beside terminal and json


def print_report(audit: Audit, output_format: str) -> None:
    """Imports only the reporter that it needs, since start-up is much of a pre-commit hook's time."""
    if output_format == "terminal":
        from compat.report.audit_terminal import print_audit
        from compat.report.console import standard_output

        print_audit(audit, standard_output())
    elif output_format == "markdown":
        from compat.report.audit_markdown import markdown

        print(markdown(audit))
    elif output_format == "json":
        print(json.dumps(audit_record(audit), indent=2))
    else:
        from importlib.metadata import version

        from compat.report.sarif import annotations, sarif

        is_sarif = output_format == "sarif"
        print(json.dumps(sarif(audit, version("opparity")), indent=2) if is_sarif else annotations(audit))


def audit_record(audit: Audit) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "environment": audit.environment,
        "summary": {"sites": len(audit.sites), "files": audit.files, "other_calls": audit.other_calls}
        | audit.counts(),
        "sites": [_site_record(site) for site in audit.sites],
        "unreadable": [{"file": file, "reason": why} for file, why in audit.unreadable.items()],
        "caveats": [{"input": what, "apis": apis} for what, apis in audit.caveats.items()],
        "notices": audit.notices,
    }


def _site_record(site: Site) -> dict[str, Any]:
    record = {name: value for name, value in vars(site).items() if name not in ("answer", "line_on_disk")}
    difference = site.answer.difference
    measure = difference and {"kind": difference.kind} | difference_record(difference)
    return record | vars(site.answer) | {"difference": measure, "error": error_text(site.answer)}
