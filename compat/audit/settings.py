"""The `[tool.opparity]` table of the audited project's pyproject.toml."""

import sys
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from compat.audit.scan.files import absolute
from compat.errors import InputError

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

FailOn = Literal["differs", "depends", "unchecked", "never"]


class SettingsError(InputError):
    pass


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)
    exclude: list[str] = []
    fail_on: FailOn = Field(default="depends", alias="fail-on")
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
    try:
        table = tomllib.loads(file.read_text("utf-8-sig")).get("tool", {}).get("opparity")
        return None if table is None else Settings.model_validate(table)
    except ValidationError as error:
        fault = error.errors()[0]
        keys = ", ".join(field.alias or name for name, field in Settings.model_fields.items())
        cause = f"no such setting; there are {keys}" if fault["type"] == "extra_forbidden" else fault["msg"]
        raise SettingsError(f"{file}: [tool.opparity] {'.'.join(map(str, fault['loc']))}: {cause}") from None
    except (ValueError, AttributeError) as error:
        raise SettingsError(f"{file}: {error}") from None
