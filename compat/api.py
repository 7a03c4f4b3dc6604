"""`check` and `try` for a user's own tests."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from compat.check import trying
from compat.check.inputs import Inputs
from compat.check.options import Options
from compat.check.runner import run_check
from compat.check.session import Session
from compat.errors import InputError, StartError
from compat.report.check_terminal import print_check
from compat.report.console import as_plain_text
from compat.report.records import check_record, try_record
from compat.report.try_terminal import print_tries

__all__ = ["InputError", "Report", "StartError", "check_apis", "try_calls"]


@dataclass(frozen=True)
class Report:
    """What a command prints: `text` for people, and `data` as with `--format json`."""

    ok: bool
    text: str = field(repr=False)
    data: dict[str, Any] = field(repr=False)

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return self.text


def check_apis(*apis: str, **options: Any) -> Report:
    """Runs generated cases. The report is ok if the specs explain all that was found."""
    result = run_check(apis, _options(options))
    return Report(
        result.ok, as_plain_text(lambda console: print_check(result, console)), check_record(result)
    )


def try_calls(
    *calls: str,
    shape: Sequence[int] | None = None,
    dtype: str = "float32",
    tensors: Mapping[str, np.ndarray] | None = None,
    against: str | None = None,
    **options: Any,
) -> Report:
    """Runs the given calls. The report is ok if each ran on the target, and none differs."""
    if not calls:
        raise InputError("Give at least one call.")
    arrays = {name: np.array(each, order="C") for name, each in (tensors or {}).items()}
    inputs = Inputs(arrays, {} if shape is None else {None: tuple(shape)}, dtype)
    with closing(Session(_options({"backward": False} | options))) as session:
        results = trying.try_calls(session, calls, inputs, against)
    catalog, setting = session.catalog, session.setting
    agreeing = {each.call for each in results if each.trial.state == "same"}
    ok = agreeing == set(calls) and all(each.verdict != "differs" for each in results)
    text = as_plain_text(lambda console: print_tries(results, catalog, setting, console, False))
    return Report(ok, text, try_record(results, catalog, setting))


def _options(given: dict[str, Any]) -> Options:
    specs = given.get("specs", ())
    folders = (specs,) if isinstance(specs, str | Path) else specs
    options = replace(Options(**given), specs=tuple(map(Path, folders)))
    for name in ("jobs", "cases"):
        if (count := getattr(options, name)) is not None and count < 1:
            raise InputError(f"{name} must be at least 1; got {count}.")
    return options
