"""Reads a Python file or a notebook into one syntax tree, with its ignore comments."""

import ast
import contextlib
import io
import json
import re
import tokenize
import warnings
from bisect import bisect_left
from dataclasses import dataclass, field
from importlib.util import decode_source
from pathlib import Path

from compat.audit.scan.files import Location

MAX_FILE_BYTES = 100_000_000  # notebooks carry their pictures
PYTHON_CELL_MAGICS = {"time", "timeit", "capture", "prun", "debug", "python", "python3", "writefile"}
TIMING_MAGIC = re.compile(r"^([ \t]*(?:\w+ *= *)?)%(?:time|timeit|prun)(?: +-[nrp] *\d+| +-\w+)* +", re.M)
OTHER_MAGIC = re.compile(
    r"^([ \t]*)(?:(?:\w[\w, ]*= *)?(?:%%?[A-Za-z]|!(?!=))(?:.*\\\n)*.*"
    r"|\?\??[\w.]+|[\w.]+\?\??|(?:pip|conda|cd|ls) +[\w./~-].*)$",
    re.M,
)
IGNORE_COMMENT = re.compile(r"#\s*opparity:\s*ignore\b[\s:-]*(.*)")
FAULTS = (SyntaxError, ValueError, LookupError, RecursionError, MemoryError, OSError)


@dataclass
class Source:
    """A notebook's cells are laid end to end; `locate` turns a line of the tree back into cell and line."""

    tree: ast.Module = field(default_factory=lambda: ast.Module([], []))
    problems: list[str] = field(default_factory=list)
    ignores: dict[int, str] = field(default_factory=dict)  # line -> reason, which may be empty
    cell_offsets: list[int] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    notebook_text: str = ""
    code: str = ""  # of all that was parsed

    @property
    def may_set_globals(self) -> bool:
        return bool(re.search(r"global\b", self.code))

    def locate(self, line: int) -> tuple[int | None, int]:
        if not self.cell_offsets:
            return None, line
        cell = bisect_left(self.cell_offsets, line)
        return cell, line - self.cell_offsets[cell - 1]

    def location(self, file: str, line: int) -> Location:
        cell, line = self.locate(line)
        return Location(file, cell or 0, line)

    def line_on_disk(self, line: int) -> int:
        """Code hosts annotate a notebook's JSON, so they need the line of that."""
        if not self.cell_offsets:
            return line
        at = self.notebook_text.find(json.dumps(self.lines[line - 1], ensure_ascii=False)[:-1])
        return self.notebook_text.count("\n", 0, max(at, 0)) + 1


def read_source(path: Path) -> Source:
    """Never raises for a faulty file: what went wrong is in `problems`."""
    source = Source()
    try:
        if path.stat().st_size > MAX_FILE_BYTES or not path.is_file():
            raise ValueError(f"not a regular file of at most {MAX_FILE_BYTES // 10**6} MB")
        if path.suffix == ".ipynb":
            source.notebook_text = path.read_text("utf-8-sig")
            _add_cells(source)
        else:
            _add_code(source, decode_source(path.read_bytes()), 0)
    except FAULTS as error:
        source.problems.append(describe_fault(error))
    return source


def describe_fault(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return f"line {error.lineno}: {error.msg}" if error.lineno else error.msg
    if isinstance(error, RecursionError | MemoryError):
        return "nested too deeply"
    if isinstance(error, json.JSONDecodeError):
        return f"not a notebook: line {error.lineno}: {error.msg}"
    return getattr(error, "strerror", None) or str(error)


def _add_cells(source: Source) -> None:
    try:
        cells = [
            "".join(cell["source"]) if cell["cell_type"] == "code" else ""
            for cell in json.loads(source.notebook_text)["cells"]
        ]
    except (KeyError, TypeError):
        raise ValueError("not a notebook of format 4") from None
    for number, text in enumerate(cells, 1):
        text = text.replace("\r\n", "\n")
        offset = len(source.lines)
        source.cell_offsets.append(offset)
        source.lines += text.split("\n")
        magic = re.match(r"\s*%%(\w+)", text)
        if magic and magic[1] not in PYTHON_CELL_MAGICS:
            continue
        try:
            _add_code(source, text, offset)
        except FAULTS as error:  # the other cells are still worth reading
            source.problems.append(f"cell {number}, {describe_fault(error)}")


def _add_code(source: Source, text: str, offset: int) -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about the user's escape sequences
        try:
            tree = ast.parse(text)
        except SyntaxError:
            text = _without_magics(text)
            tree = ast.parse(text)
    source.tree.body += (ast.increment_lineno(tree, offset) if offset else tree).body
    source.code += text + "\n"
    if "opparity:" in text:
        source.ignores.update({line + offset: reason for line, reason in _ignore_comments(text).items()})


def _without_magics(text: str) -> str:
    """IPython's own lines become `pass`, so that all others keep their numbers."""
    text = TIMING_MAGIC.sub(r"\1", text)
    return OTHER_MAGIC.sub(lambda magic: magic[1] + "pass" + "\n" * magic[0].count("\n"), text)


def _ignore_comments(text: str) -> dict[int, str]:
    """A comment after code belongs to that line; one that stands alone, to the next."""
    reasons = {}
    with contextlib.suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            if token.type == tokenize.COMMENT and (comment := IGNORE_COMMENT.search(token.string)):
                reasons[token.start[0] + token.line.lstrip().startswith("#")] = comment[1].strip()
    return reasons
