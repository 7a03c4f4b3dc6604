"""An audit as SARIF 2.1.0, and as GitHub's workflow annotations."""

from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

from compat.audit.results import Audit, Site
from compat.report.audit_text import cause_title, label, message, summary

LEVELS = {"differs": "error", "depends": "warning", "unchecked": "note"}
GITHUB_LEVELS = LEVELS | {"unchecked": "notice"}


def _rule_id(site: Site) -> str:
    return next(iter(site.answer.rules + site.answer.kinds), site.answer.verdict)


def _location(file: str, line: int | None = None) -> dict[str, Any]:
    uri = "file://" * PurePosixPath(file).is_absolute() + quote(file, errors="surrogateescape")
    region = {"region": {"startLine": max(line, 1)}} if line is not None else {}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, **region}}


def sarif(audit: Audit, version: str) -> dict[str, Any]:
    findings = [site for site in audit.sites if site.answer.verdict in LEVELS]
    titles = {_rule_id(site): cause_title(site.answer) for site in reversed(findings)}
    results = []
    for site in findings:
        result: dict[str, Any] = {
            "ruleId": _rule_id(site),
            "level": LEVELS[site.answer.verdict],
            "message": {"text": message(site, audit)},
            "locations": [_location(site.file, site.line_on_disk or site.line)],
        }
        if site.suppressed:
            result["suppressions"] = [{"kind": "external", "justification": site.suppressed}]
        results.append(result)
    unreadable = [
        {"level": "warning", "message": {"text": why}, "locations": [_location(file)]}
        for file, why in audit.unreadable.items()
    ]
    notices = [{"level": "warning", "message": {"text": notice}} for notice in audit.notices]
    rules = [{"id": rule, "shortDescription": {"text": titles[rule]}} for rule in sorted(titles)]
    run = {
        "tool": {"driver": {"name": "opparity", "version": version, "rules": rules}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": unreadable + notices}],
        "results": results,
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def annotations(audit: Audit) -> str:
    lines = [
        _command(
            GITHUB_LEVELS[site.answer.verdict],
            message(site, audit),
            file=site.file,
            line=site.line_on_disk or site.line,
            title=f"opparity: {label(site.answer).lower()}",
        )
        for site in audit.counted
        if site.answer.verdict in LEVELS
    ]
    lines += [
        _command("warning", why, file=file, title="opparity: unreadable")
        for file, why in audit.unreadable.items()
    ]
    return "\n".join([*lines, _command("notice", "\n".join(summary(audit)), title="opparity")])


def _command(level: str, text: str, **properties: object) -> str:
    def escaped(value: object, characters: str) -> str:
        return str(value).translate({ord(each): f"%{ord(each):02X}" for each in "%\r\n" + characters})

    named = ",".join(f"{name}={escaped(value, ':,')}" for name, value in properties.items())
    return f"::{level} {named}::{escaped(text, '')}"
