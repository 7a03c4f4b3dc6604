"""Writes a file so that a crash or a full disk leaves the earlier one whole."""

import os
import shutil
from pathlib import Path

from compat.errors import InputError


def write_atomically(path: Path, text: str) -> None:
    if path.exists() and not (path.is_file() or path.is_dir()):  # such as /dev/stdout
        path.write_text(text, encoding="utf-8")
        return
    real = path.resolve()
    draft = real.with_name(f".{real.name}.{os.getpid()}.tmp")
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            if real.exists():
                shutil.copymode(real, draft)
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
