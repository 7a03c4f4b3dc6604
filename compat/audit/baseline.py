"""The findings that a project has accepted. They are known by what they say, not by their line."""

import json
import os
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from compat.audit.results import VERDICTS, Site, Verdict
from compat.errors import InputError


class BaselineError(InputError):
    pass


class Entry(BaseModel):
    """It excuses one site, and only while that is no worse and has no further cause."""

    file: str  # relative to the baseline
    api: str
    code: str
    verdict: Verdict
    kinds: list[str]
    rules: list[str]

    def excuses(self, found: "Entry") -> bool:
        is_no_worse = VERDICTS.index(found.verdict) >= VERDICTS.index(self.verdict)
        return is_no_worse and set(found.kinds) <= set(self.kinds) and set(found.rules) <= set(self.rules)


class Baseline(BaseModel):
    version: Literal[1] = Field(alias="schema")
    target: str
    sites: list[Entry]


def _entry(site: Site, baseline: Path) -> Entry:
    file = Path(os.path.relpath(site.file, baseline.parent)).as_posix()
    answer = site.answer
    return Entry(
        file=file,
        api=site.api,
        code=site.code,
        verdict=answer.verdict,
        kinds=answer.kinds,
        rules=answer.rules,
    )


def _findings(sites: list[Site]) -> list[Site]:
    return [site for site in sites if site.answer.verdict != "same" and not site.suppressed]


def read_baseline(path: Path, target: str) -> list[Entry]:
    try:
        baseline = Baseline.model_validate_json(path.read_text("utf-8-sig", "replace"))
    except FileNotFoundError:
        raise BaselineError(f"{path}: no such baseline; write it with --update") from None
    except OSError as error:
        raise BaselineError(f"{path}: {error.strerror}") from None
    except ValidationError as error:
        fault = error.errors()[0]
        cause = ": ".join(filter(None, (".".join(map(str, fault["loc"])), fault["msg"])))
        raise BaselineError(f"{path}: not an audit baseline of format 1: {cause}") from None
    if baseline.target != target:
        raise BaselineError(f"{path}: a baseline for the target {baseline.target}, not {target}")
    return baseline.sites


def updated(entries: list[Entry], sites: list[Site], audited: set[Path], path: Path) -> list[Entry]:
    """Entries of files that were not audited stay, unless the file is gone."""
    found = [_entry(site, path) for site in _findings(sites)]
    renewed = {entry.file for entry in found}
    kept = [
        entry
        for entry in entries
        if (file := Path(os.path.abspath(path.parent / entry.file))) not in audited
        and entry.file not in renewed
        and file.exists()
    ]
    return sorted(kept + found, key=lambda entry: (entry.file, entry.code, entry.api))


def baseline_text(entries: list[Entry], target: str) -> str:
    sites = [entry.model_dump() for entry in entries]
    return json.dumps({"schema": 1, "target": target, "sites": sites}, indent=1) + "\n"


def suppress(sites: list[Site], entries: list[Entry], path: Path) -> None:
    unused: dict[tuple[str, str, str], list[Entry]] = {}
    for entry in entries:
        unused.setdefault((entry.file, entry.api, entry.code), []).append(entry)
    for site in _findings(sites):
        found = _entry(site, path)
        candidates = unused.get((found.file, found.api, found.code), [])
        excusing = [found] if found in candidates else [each for each in candidates if each.excuses(found)]
        if excusing:
            candidates.remove(excusing[0])
            site.suppressed = "in the baseline"
