"""One share of a check, and the joining of all shares into the result that one machine would give.

A shard shrinks its own findings and stores each before and after, so that merging runs no framework.
"""

import base64
import json
import zlib
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

from compat.check.batches import Batch, run_batch
from compat.check.lanes import Lanes
from compat.check.options import Options, Progress, no_progress
from compat.check.results import CheckResult
from compat.check.runner import MAX_SHRUNK, collect, plan, shrink_findings
from compat.check.session import Session, Setting
from compat.check.shard_codec import decode, encode
from compat.check.shard_identity import MAX_SHARDS, Shard, edition
from compat.check.tally import Tally
from compat.check.trial import Trial
from compat.errors import InputError
from compat.spec.model import Mapping

FORMAT = 1
MAX_BYTES = 2**30  # of a file, and of its tallies once unpacked
RUN_OPTIONS = ("target", "device", "mode", "seed", "cases", "backward")


def run_shard(
    lanes: Lanes, mappings: list[Mapping], shard: Shard, progress: Progress = no_progress
) -> tuple[CheckResult, dict[str, Any]]:
    """The share's own result, and the record that `merge_shards` reads."""
    session, order = lanes.session, {each.key: at for at, each in enumerate(mappings)}
    own: list[Batch] = []
    for key, group in groupby(plan(session, mappings, {}), lambda batch: batch.mapping):
        batches = list(group)
        own += [batch for at, batch in enumerate(batches) if shard.has(order[key], at, len(batches))]
    starts = {batch.mapping: batch.indices.start for batch in reversed(own)}
    tallies = zip(own, lanes.map(run_batch, own), strict=True)
    shared = [each for each in mappings if each.key in starts]
    result = collect(session, shared, tallies, sum(map(len, own)), progress)
    raw = {each.mapping.key: encode(each.tally) for each in result.mappings}
    shrink_findings(lanes, result, progress)
    parts = []
    for each in result.mappings:
        each.expected = []  # only the whole run can call a rule stale
        key, found = each.mapping.key, {finding.cause: finding.trial for finding in each.findings}
        parts.append([key, starts[key], raw[key], encode(found), encode(each.disproved)])
    run = {name: getattr(session.options, name) for name in RUN_OPTIONS}
    run |= {"device": session.setting.target.device, "mode": session.setting.target.mode}
    run |= {"mappings": list(order), "specs": edition(session.catalog)}
    content = {"shard": astuple(shard), "run": run, "setting": encode(session.setting), "parts": parts}
    packed = base64.b64encode(zlib.compress(json.dumps(content).encode())).decode()
    return result, {"format": FORMAT, "part": str(shard), "content": packed}


@dataclass
class Part:
    """One shard's batches of one mapping."""

    mapping: str
    start: int
    tally: Tally
    shrunk: dict[str, Trial]
    shrunk_disproofs: dict[str, Trial]


@dataclass
class Stored:
    path: Path
    shard: Shard
    run: dict[str, Any]
    options: Options
    setting: Setting
    parts: list[Part]


def merge_shards(paths: Sequence[Path], specs: tuple[Path, ...] = ()) -> CheckResult:
    shards = [_read(path) for path in paths]
    _require_one_whole_run(shards)
    first = shards[0]
    session = Session(replace(first.options, specs=specs))
    if edition(session.catalog) != first.run["specs"]:
        raise InputError(
            f"{first.path} was run with other specs or another opparity. Give merge the same --specs."
        )
    session.setting = first.setting
    parts = sorted((part for each in shards for part in each.parts), key=lambda part: part.start)
    findings = {id(f.trial): part.shrunk[cause] for part in parts for cause, f in part.tally.findings.items()}
    disproofs = {id(t): part.shrunk_disproofs[r] for part in parts for r, t in part.tally.disproved.items()}
    mappings = [session.catalog.by_key[key] for key in first.run["mappings"]]
    result = collect(session, mappings, [(Batch(part.mapping, range(0), 0), part.tally) for part in parts], 0)
    for each in result.mappings:
        for finding in [f for f in each.findings if f.explained] + each.unexplained[:MAX_SHRUNK]:
            finding.trial = findings[id(finding.trial)]
        each.tally.disproved = {rule: disproofs[id(trial)] for rule, trial in each.disproved.items()}
    return result


def _require_one_whole_run(shards: list[Stored]) -> None:
    def described(stored: Stored) -> dict[str, Any]:
        frameworks = (stored.setting.source, stored.setting.target)
        return stored.run | {"number of shards": stored.shard.count, "framework versions": frameworks}

    first, seen = shards[0], dict[int, Path]()
    for each in shards:
        if names := [name for name, value in described(first).items() if described(each).get(name) != value]:
            raise InputError(f"{each.path} and {first.path} are of different runs: see the {names[0]}.")
        if each.shard.number in seen:
            raise InputError(f"{each.path} and {seen[each.shard.number]} are both shard {each.shard}.")
        seen[each.shard.number] = each.path
    if missing := [str(number) for number in range(1, first.shard.count + 1) if number not in seen]:
        listed = ", ".join(missing[:10]) + ", ..." * (len(missing) > 10)
        raise InputError(f"Of {first.shard.count} shards, these are missing: {listed}.")


def _read(path: Path) -> Stored:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is past the limit of {MAX_BYTES:,} bytes for a shard.")
    try:
        record = json.loads(path.read_text(encoding="utf-8-sig"))["shard"]
        if record["format"] != FORMAT:
            raise InputError(
                f"{path} is a shard of format {record['format']!r}; this opparity reads {FORMAT}."
            )
        unpacker = zlib.decompressobj()  # its checksum notices a damaged file
        content = json.loads(unpacker.decompress(base64.b64decode(record["content"]), MAX_BYTES))
        shard, run = Shard(*content["shard"]), content["run"]
        if not (unpacker.eof and 1 <= shard.number <= shard.count <= MAX_SHARDS):
            raise ValueError("it is damaged")
        options = Options(**{name: run[name] for name in RUN_OPTIONS})
        parts = [Part(key, start, *map(decode, rest)) for key, start, *rest in content["parts"]]
        return Stored(path, shard, run, options, decode(content["setting"]), parts)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, zlib.error) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise InputError(
            f"{path} is not the output of `check --shard I/N --format json` ({cause})."
        ) from None
