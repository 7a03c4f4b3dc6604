"""Prints an audit or a verification in the chosen format."""

import json
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from compat.audit.results import Audit

FORMATS = ("markdown", "sarif", "github")  # beside terminal and json


def print_report(audit: "Audit", output_format: str) -> None:
    """Imports only the reporter that it needs, since start-up is much of a pre-commit hook's time."""
    if output_format == "terminal":
        from compat.report.audit_terminal import print_audit
        from compat.report.console import standard_output

        print_audit(audit, standard_output())
    elif output_format == "markdown":
        from compat.report.audit_markdown import markdown

        print(markdown(audit))
    elif output_format == "json":
        from compat.report.audit_json import audit_record

        print(json.dumps(audit_record(audit), indent=2))
    else:
        from importlib.metadata import version

        from compat.report.sarif import annotations, sarif

        is_sarif = output_format == "sarif"
        print(json.dumps(sarif(audit, version("opparity")), indent=2) if is_sarif else annotations(audit))
