"""The JSON of `audit` and `verify`. Fields are only ever added."""

from typing import Any

from compat.audit.results import Audit, Site
from compat.report.audit_text import error_text
from compat.report.records import SCHEMA, difference_record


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
