"""The compact result of `check` in one environment, stored so that the pages can compare versions."""

import json
import re
from pathlib import Path
from typing import Any

from packaging.version import InvalidVersion, Version
from pydantic import BaseModel, ValidationError

from compat.check.results import CheckResult, MappingResult
from compat.check.trial import Verdict
from compat.errors import InputError
from compat.spec.model import Environment
from compat.spec.schema import FormatVersion, Kind

FORMAT_VERSION = 1
FOLDER = "results"


class Measured(BaseModel):
    """One mapping."""

    source: str
    target: str | None
    verdict: Verdict
    cases: int
    seed: int
    rules: dict[str, list[Kind]]  # those that were reproduced, with their kinds
    absent: list[str]  # the rules that the run knew and did not reproduce
    faults: list[str]  # of the source, where the target is right
    unexplained: list[list[Kind]]
    unusual: list[str] = []  # the rules and faults that no ordinary tensor showed

    @property
    def key(self) -> str:
        return f"{self.source} -> {self.target}"


class Measurement(BaseModel):
    version: FormatVersion
    source: Environment
    target: Environment
    measured: bool
    mappings: list[Measured]

    @property
    def file_name(self) -> str:
        parts = (self.target.version or "documented", self.target.device, self.target.mode)
        return f"{FOLDER}/{re.sub(r'[^a-z0-9.]+', '-', '-'.join(parts).lower())}.json"

    @property
    def by_key(self) -> dict[str, Measured]:
        return {each.key: each for each in self.mappings}

    def text(self) -> str:
        """One line for each mapping, so that a diff shows which of them changed."""
        record = self.model_dump()
        lines = ",\n".join(f"  {json.dumps(each)}" for each in record.pop("mappings"))
        head = "".join(f" {json.dumps(key)}: {json.dumps(value)},\n" for key, value in record.items())
        return f'{{\n{head} "mappings": [\n{lines}\n ]\n}}\n'


def measurements(result: CheckResult, folder: Path) -> tuple[Measurement, list[Measurement]]:
    """That of this run, and all of the folder by version. The run takes over mappings that it left out."""
    setting = result.setting
    own = {each.mapping.key: _measured(each, result) for each in result.mappings}
    new = Measurement(
        version=FORMAT_VERSION,
        source=setting.source,
        target=setting.target,
        measured=setting.measured,
        mappings=[],
    )
    stored = {each.file_name: each for each in read_measurements(folder)}
    if (earlier := stored.get(new.file_name)) and (earlier.source, earlier.target) == (
        new.source,
        new.target,
    ):
        own = earlier.by_key | own
    new.mappings = [own[key] for key in result.catalog.by_key if key in own]
    return new, sorted((stored | {new.file_name: new}).values(), key=_order)


def read_measurements(folder: Path) -> list[Measurement]:
    found = []
    for path in sorted((folder / FOLDER).glob("*.json")):
        try:
            found.append(Measurement.model_validate_json(path.read_text(encoding="utf-8-sig")))
        except UnicodeDecodeError:
            raise InputError(f"{path}: not a result of opparity docs (it is not UTF-8).") from None
        except ValidationError as error:
            first = error.errors()[0]
            cause = ": ".join([*map(str, first["loc"][-1:]), first["msg"].removeprefix("Value error, ")])
            raise InputError(f"{path}: not a result of opparity docs ({cause}).") from None
    return found


def _measured(each: MappingResult, result: CheckResult) -> Measured:
    found = {finding.cause: finding.kinds for finding in each.findings if finding.explained}
    ran, backward = each.verdict != "unavailable", result.options.backward
    known = [rule for rule in each.mapping.rules.values() if ran and (backward or not rule.needs_backward)]
    record = {
        "source": each.source,
        "target": each.target,
        "verdict": each.verdict,
        "cases": each.cases if result.setting.measured else 0,
        "seed": result.options.seed,
        "rules": {rule: found[rule] for rule in sorted(found) if rule in each.mapping.rules},
        "absent": sorted(rule.id for rule in known if rule.id not in found and rule.role != "unavailable"),
        "faults": sorted(found.keys() - each.mapping.rules.keys()),
        "unexplained": [finding.kinds for finding in each.unexplained],
        "unusual": sorted(f.cause for f in each.findings if f.explained and not f.ordinary),
    }
    return Measured.model_validate(record)


def _order(measurement: Measurement) -> tuple[Any, ...]:
    try:
        version = Version(measurement.target.version or "0")
    except InvalidVersion:  # a commit, say
        version = Version("0")
    return (version, measurement.file_name)
