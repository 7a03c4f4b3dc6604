"""The `[tool.opparity]` table of the audited project's pyproject.toml."""

import sys
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal

from compat.audit.scan.files import absolute
from compat.errors import InputError

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

FailOn = Literal["differs", "depends", "unchecked", "never"]


class SettingsError(InputError):
    pass


@dataclass(frozen=True)
class Settings:
    exclude: list[str] = field(default_factory=list)
    fail_on: FailOn = "depends"
    baseline: str | None = None
    target: str | None = None
    strict: bool = False


def find_settings(start: Path) -> tuple[Settings, Path]:
    """The nearest table at or above `start`, within its repository, and the folder its paths start from."""
    start = absolute(start)
    for folder in (start, *start.parents):
        file = folder / "pyproject.toml"
        # Only a file that is meant for us may stop the audit by being faulty.
        if file.is_file() and b"opparity" in file.read_bytes() and (settings := _read(file)):
            return settings, folder
        if (folder / ".git").exists():
            break
    return Settings(), Path.cwd()


def _read(file: Path) -> Settings | None:
    from pydantic import ConfigDict, Field, ValidationError, create_model  # slow, and most audits need none

    keys: dict[str, Any] = {
        each.name: (each.type, Field(None, alias=each.name.replace("_", "-"))) for each in fields(Settings)
    }
    model = create_model("Table", __config__=ConfigDict(extra="forbid", strict=True), **keys)
    try:
        table = tomllib.loads(file.read_text("utf-8-sig")).get("tool", {}).get("opparity")
        return (
            None if table is None else Settings(**model.model_validate(table).model_dump(exclude_unset=True))
        )
    except ValidationError as error:
        fault = error.errors()[0]
        known = ", ".join(keys).replace("_", "-")
        cause = f"no such setting; there are {known}" if fault["type"] == "extra_forbidden" else fault["msg"]
        raise SettingsError(f"{file}: [tool.opparity] {'.'.join(map(str, fault['loc']))}: {cause}") from None
    except (ValueError, AttributeError) as error:
        raise SettingsError(f"{file}: {error}") from None
