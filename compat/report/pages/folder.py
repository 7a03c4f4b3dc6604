"""Compares the pages with those in a folder, and writes them."""

import difflib
import re
from dataclasses import dataclass
from pathlib import Path

from compat.check.pages.measurements import FOLDER
from compat.errors import InputError
from compat.files import write_atomically
from compat.report.pages.templating import MARK

OUTPUT_BLOCK = re.compile(r"(?ms)^```text\n(.*?)^```$")
DECIMAL = re.compile(r"(?<![\w.])(-?(?:\d+\.\d*(?:e[+-]?\d+)?|\d+e[+-]?\d+))(?![\w.])")
MAX_DIFF_LINES = 12


@dataclass(frozen=True)
class Change:
    path: Path
    old: str | None
    new: str | None  # None for a generated file that is no longer wanted

    @property
    def reason(self) -> str:
        return "missing" if self.old is None else "left over" if self.new is None else "out of date"

    def excerpt(self) -> list[str]:
        if self.old is None or self.new is None:
            return []
        lines = difflib.unified_diff(self.old.splitlines(), self.new.splitlines(), n=0, lineterm="")
        return [line for line in list(lines)[2:] if not line.startswith("@@")][:MAX_DIFF_LINES]


def changes(folder: Path, files: dict[str, str], whole: bool) -> list[Change]:
    """`whole` says that all operators ran, so that any other generated page is left over."""
    found = [Change(folder / name, _read(folder / name), new) for name, new in files.items()]
    found = [each for each in found if each.old is None or not same_text(each.old, str(each.new))]
    owners = ["*"] if whole else [name.removesuffix(".md") for name in files if name.endswith(".md")]
    maps = (path for owner in owners for path in folder.glob(f"maps/{owner}-*.svg"))
    for path in sorted([*maps, *(folder.glob("*.md") if whole else ())]):
        if path.relative_to(folder).as_posix() not in files and (old := _read(path) or "").startswith(MARK):
            found.append(Change(path, old, None))
    return found


def apply(folder: Path, found: list[Change]) -> None:
    """In a folder that holds no results yet, a file without the mark is somebody's own."""
    if not any(folder.glob(f"{FOLDER}/*.json")):
        for each in found:
            if each.old and not each.old.startswith(MARK):
                raise InputError(
                    f"{each.path} was not written by opparity. Move it, or choose another --out."
                )
    for each in found:
        if each.new is None:
            each.path.unlink()
        else:
            write_atomically(each.path, each.new)


def _read(path: Path) -> str | None:
    return path.read_text(encoding="utf-8-sig", errors="replace") if path.is_file() else None


def same_text(old: str, new: str) -> bool:
    """Equal, but for the last digits of the floats in blocks of output."""
    ours, theirs = OUTPUT_BLOCK.split(old), OUTPUT_BLOCK.split(new)
    if ours[::2] != theirs[::2]:
        return False
    return all(map(_same_output, ours[1::2], theirs[1::2]))


def _same_output(old: str, new: str) -> bool:
    ours, theirs = DECIMAL.split(old), DECIMAL.split(new)
    # Another digit changes the padding of a whole array.
    if ["".join(each.split()) for each in ours[::2]] != ["".join(each.split()) for each in theirs[::2]]:
        return False
    # A sum that cancels to nearly 0 keeps the rounding error of its terms.
    noise = 1e-6 * min(max((abs(float(each)) for each in theirs[1::2]), default=0), 10)
    return all(_close(a, b, noise) for a, b in zip(ours[1::2], theirs[1::2], strict=True))


def _close(old: str, new: str, noise: float) -> bool:
    a, b = float(old), float(new)
    return a == b or abs(a - b) <= max(noise, 1e-6 * abs(b), 1.01 * min(_last_place(old), _last_place(new)))


def _last_place(number: str) -> float:
    """The value of the last digit, if the number has enough digits for that to be rounding; else 0."""
    mantissa, _, exponent = number.partition("e")
    decimals = len(mantissa.partition(".")[2])
    return float(f"1e{int(exponent or 0) - decimals}") if decimals >= 3 else 0
