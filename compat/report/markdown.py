"""Keeps a user's text from being read as Markdown."""

import re

from compat.report.wording import printable


def escaped(text: str) -> str:
    return re.sub(r"[\\`*\[\]<>|&~$#@]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", printable(text))


def code_span(text: str) -> str:
    fence = _fence(text, 1)
    space = " " * (len(fence) > 1)
    return f"{fence}{space}{printable(text)}{space}{fence}"


def code_block(text: str, language: str = "") -> str:
    fence = _fence(text, 3)
    return "\n".join([fence + re.sub(r"\W", "", language), *map(printable, text.splitlines()), fence])


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])
