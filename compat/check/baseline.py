"""The gate's baseline: what a team accepts, in its own environment, beyond the specs."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from compat.cases.case import Case
from compat.check.session import Session
from compat.errors import InputError
from compat.files import write_atomically
from compat.spec.expression import expression
from compat.spec.functions import RANDOM_FUNCTIONS

FORMAT = 1
MAX_BYTES = 2**26
MAX_PINNED = 2000  # cases of one mapping
MARK = r"\d{1,4}(:[0-9a-f]{4}(:(inf|\d+(\.\d+)?(e[+-]\d+)?))?)?"
ONE_LINE = ("example", "pinned")


def _condition(text: str) -> str:
    if expression(text).names & {*RANDOM_FUNCTIONS}:
        raise ValueError("a condition cannot be random")
    return text


def _case(record: dict[str, Any]) -> dict[str, Any]:
    try:
        Case.from_json(record)
    except InputError as error:
        raise ValueError(str(error).rstrip(".")) from None
    return record


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Entry(Model):
    """One accepted symptom of one mapping."""

    symptom: str
    note: str | None = None  # the team's own; an update keeps it
    when: Annotated[str, AfterValidator(_condition)] | None = None
    example: Annotated[dict[str, Any], AfterValidator(_case)]
    # The pinned cases that show it, each with its mark. None for a symptom that varies from run to run.
    seen: str | None = Field(None, pattern=f"^({MARK}( {MARK})*)?$")

    @property
    def marks(self) -> dict[int, str]:
        parts = (word.partition(":") for word in (self.seen or "").split())
        return {int(index): mark for index, _, mark in parts}


class Pinned(Model):
    """Generated cases that are run again whatever the seed. The digest tells if they are still the same."""

    seed: int
    cases: int = Field(ge=1, le=MAX_PINNED)
    digest: str


class Accepted(Model):
    """All that is accepted for one mapping."""

    not_running: bool = False
    stale: list[str] = []  # rules that do not reproduce here
    narrower: list[str] = []  # rules that reproduce in only a part of their condition
    pinned: Pinned | None = None
    entries: list[Entry] = []


class Baseline(Model):
    format: Literal[1] = Field(alias="schema")
    target: str
    device: str
    mode: str
    written_with: str = ""  # for the reader: the gate is there to compare other versions with it
    mappings: dict[str, Accepted]


def new_baseline(session: Session, mappings: dict[str, Accepted]) -> Baseline:
    source, target = session.setting.source, session.setting.target
    return Baseline(
        schema=1,
        target=session.options.target,
        device=target.device,
        mode=target.mode,
        written_with=f"{source.framework} {source.version}, {target.framework} {target.version}",
        mappings={key: each for key, each in sorted(mappings.items()) if each != Accepted()},
    )


def read_baseline(path: Path, session: Session) -> Baseline:
    baseline = _parse(path)
    here, target = session.setting.target, session.options.target
    if (baseline.target, baseline.device.lower(), baseline.mode) != (target, here.device.lower(), here.mode):
        raise InputError(
            f"{path} is a baseline for {baseline.target} ({baseline.device}, {baseline.mode}), "
            f"not for {target} ({here.device}, {here.mode}). Keep one file for each."
        )
    for key, accepted in baseline.mappings.items():
        for call in (Case.from_json(entry.example).call for entry in accepted.entries):
            try:
                if not key.startswith(f"{call.api} -> "):
                    raise InputError(f"{call} is a call of another API.")
                if signature := session.setting.source_signatures.get(call.api):
                    signature.bind(call)
            except InputError as error:
                raise InputError(f"{path}: an example of {key} is faulty: {error}") from None
    return baseline


def _parse(path: Path) -> Baseline:
    if not path.exists():
        raise InputError(f"There is no baseline {path}; write it with --update.")
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is past the limit of {MAX_BYTES:,} bytes for a baseline.")
    try:
        record = json.loads(path.read_text(encoding="utf-8-sig"))
        version = record.get("schema") if isinstance(record, dict) else None
        if isinstance(version, int) and version > FORMAT:
            raise InputError(
                f"{path} is a baseline of format {version}, and this opparity reads format {FORMAT}. "
                "Upgrade opparity."
            )
        return Baseline.model_validate(record)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = ": ".join(filter(None, (".".join(map(str, fault["loc"])), fault["msg"][:200])))
    except (ValueError, RecursionError) as error:
        cause = str(error)
    raise InputError(f"{path} is not a gate baseline ({cause}). Mend it, or delete it and use --update.")


def write_baseline(path: Path, baseline: Baseline) -> None:
    write_atomically(path, _layout(baseline.model_dump(by_alias=True, exclude_defaults=True)) + "\n")


def _layout(value: Any, indent: str = "", one_line: bool = False) -> str:
    """JSON with one fact on a line; `json.dumps` would give each element of a tensor its own."""
    if one_line or not value or not isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False)
    inner = indent + "  "
    if isinstance(value, list):
        lines, ends = [_layout(item, inner) for item in value], "[]"
    else:
        lines = [f"{json.dumps(key)}: {_layout(item, inner, key in ONE_LINE)}" for key, item in value.items()]
        ends = "{}"
    return f"{ends[0]}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{ends[1]}"
