"""What the terminal views share."""

from collections.abc import Iterable

from rich import box
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from compat.report.wording import SILENT_KINDS, printable

VERDICT_STYLES = {"same": "green", "differs": "red", "unavailable": "dim"}


def standard_output() -> Console:
    """Markup is off, so that a user's text stays text."""
    return Console(markup=False, highlight=False, emoji=False)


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
