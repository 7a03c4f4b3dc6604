"""Which files an audit reads, and how it names them."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from compat.errors import InputError

SUFFIXES = (".py", ".ipynb")
NEVER_SOURCE = {".git", ".hg", ".ipynb_checkpoints", "__pycache__", "node_modules", "site-packages"}

Patterns = tuple[Path, GitIgnoreSpec]  # patterns in .gitignore syntax, and the folder they are relative to


class Location(NamedTuple):
    file: str
    cell: int  # 0 outside a notebook
    line: int

    def __str__(self) -> str:
        return f"{self.file}:cell {self.cell}:{self.line}" if self.cell else f"{self.file}:{self.line}"


def patterns(folder: Path, lines: Iterable[str]) -> Patterns:
    try:
        return absolute(folder), GitIgnoreSpec.from_lines(lines)
    except ValueError as error:
        raise InputError(f"Not a pattern to exclude: {error}") from None


def absolute(path: Path | str) -> Path:
    return Path(os.path.abspath(path))


def display(path: Path | str) -> str:
    """The path as reports show it: relative if it lies under the working directory."""
    full, here = absolute(path), Path.cwd()
    return (full.relative_to(here) if full.is_relative_to(here) else full).as_posix()


def is_excluded(path: Path, stack: Sequence[Patterns], is_folder: bool = False) -> bool:
    """As in git, the innermost set of patterns with an opinion decides."""
    for folder, spec in reversed(stack):
        if path.is_relative_to(folder):
            matched = spec.check_file(path.relative_to(folder).as_posix() + "/" * is_folder).include
            if matched is not None:
                return matched
    return False


def find_files(paths: Sequence[Path], excluded: Sequence[Patterns] = ()) -> tuple[list[Path], list[OSError]]:
    """The files under `paths`, each once, and the errors of folders that could not be listed.

    A path that the user names is read even if git ignores it. `excluded` holds for named files too,
    because pre-commit names every file.
    """
    found: dict[str, Path] = {}
    errors: list[OSError] = []
    for path in map(absolute, paths):
        files = _walk(path, _gitignores_above(path), excluded, errors) if path.is_dir() else [path]
        for file in files:
            if not is_excluded(file, excluded):
                found.setdefault(os.path.realpath(file), file)
    return list(found.values()), errors


def _walk(
    folder: Path, ignored: list[Patterns], excluded: Sequence[Patterns], errors: list[OSError]
) -> Iterator[Path]:
    try:
        ignored = ignored + _gitignore(folder)
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        errors.append(error)
        return
    for entry in entries:
        path = Path(entry.path)
        if entry.is_dir(follow_symlinks=False):
            skipped = entry.name in NEVER_SOURCE or _is_environment(path)
            if not (skipped or is_excluded(path, ignored, True) or is_excluded(path, excluded, True)):
                yield from _walk(path, ignored, excluded, errors)
        elif entry.name.endswith(SUFFIXES) and not is_excluded(path, ignored):
            yield path


def _is_environment(folder: Path) -> bool:
    return any(os.path.exists(folder / marker) for marker in ("pyvenv.cfg", "conda-meta"))


def _gitignore(folder: Path) -> list[Patterns]:
    file = folder / ".gitignore"
    if not file.is_file():
        return []
    spec = GitIgnoreSpec([])
    for line in file.read_text("utf-8-sig", "replace").splitlines():
        try:
            spec += GitIgnoreSpec.from_lines([line])
        except ValueError:  # git, too, passes over a malformed pattern
            continue
    return [(folder, spec)]


def _gitignores_above(folder: Path) -> list[Patterns]:
    """The enclosing repository's patterns, unless they ignore the very folder that the user named."""
    stack: list[Patterns] = []
    for parent in (folder, *folder.parents):
        if parent != folder:
            stack = _gitignore(parent) + stack
        if (parent / ".git").exists():
            return [] if is_excluded(folder, stack, True) else stack
    return []


def import_roots(paths: Sequence[Path]) -> list[Path]:
    return [absolute(path) for path in (*paths, Path.cwd()) if path.is_dir()]
