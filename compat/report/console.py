"""What the terminal views share."""

import io
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, ConsoleRenderable, RenderableType, RenderHook, RenderResult
from rich.padding import Padding
from rich.segment import Segment
from rich.table import Table
from rich.text import Text

from compat.report.wording import SILENT_KINDS, printable

PLAIN_WIDTH = 100
VERDICT_STYLES = {"same": "green", "differs": "red", "unavailable": "dim"}


@dataclass
class _Trimmed:
    """Rich pads the lines of a table with spaces, which get in the way in logs and when copied."""

    content: ConsoleRenderable

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for line in console.render_lines(self.content, options, pad=False):
            width = cell_len("".join(segment.text for segment in line).rstrip())
            yield from Segment.adjust_line_length(line, width)
            yield Segment.line()


class _TrimTables(RenderHook):
    def process_renderables(self, renderables: list[ConsoleRenderable]) -> list[ConsoleRenderable]:
        return [_Trimmed(each) if isinstance(each, Table | Padding) else each for each in renderables]


def standard_output(**options: Any) -> Console:
    """Markup is off, so that a user's text stays text."""
    console = Console(markup=False, highlight=False, emoji=False, **options)
    console.push_render_hook(_TrimTables())
    return console


def as_plain_text(write: Callable[[Console], None]) -> str:
    output = io.StringIO()
    write(standard_output(file=output, width=PLAIN_WIDTH, color_system=None))
    return output.getvalue()


def text(content: str, style: str = "") -> Text:
    return Text(printable(content), style)


def kind_style(kind: str) -> str:
    return "bold red" if kind in SILENT_KINDS else "magenta" if kind in ("crash", "timeout") else "yellow"


def table(*headers: str) -> Table:
    result = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for header in headers:
        result.add_column(Text(header), overflow="fold")
    return result


def labelled(rows: Iterable[tuple[str, RenderableType]], width: int = 10) -> RenderableType:
    """Rows of a label and its content, indented under a heading."""
    grid = Table.grid(padding=(0, 1))
    grid.add_column(style="dim", min_width=width, no_wrap=True)
    grid.add_column(overflow="fold")
    for label, content in rows:
        grid.add_row(text(label), text(content) if isinstance(content, str) else content)
    return Padding(grid, (0, 0, 0, 2), expand=False)


def print_script(script: str, console: Console) -> None:
    """Unwrapped and unindented, so that it can be copied."""
    console.print()
    for line in script.splitlines():
        console.print(text(line, "cyan"), soft_wrap=True)
