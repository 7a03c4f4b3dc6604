"""Draws a size map. Each outcome has a sign as well as a colour, for readers who cannot tell them apart."""

from compat.check.pages.evidence import SizeMap
from compat.report.pages.templating import render

# The fill, the sign, its colour, and the legend.
STYLES = {
    "same": ("#b7e1c1", "=", "#17552b", "same result"),
    "wrong": ("#cf222e", "≠", "#ffffff", "another result, no error"),
    "refused": ("#fbd98a", "R", "#6b4700", "{target} refuses"),
    "crash": ("#6639ba", "!", "#ffffff", "crash"),
    "accepted": ("#b6d7ff", "A", "#0a3069", "only {source} refuses"),
    "invalid": ("#f0f2f4", "", "", "both refuse"),
    "not-run": ("#c4cad1", "?", "#24292f", "not run"),
}


def draw(size_map: SizeMap, names: dict[str, str]) -> str:
    seen = {cell for row in size_map.cells for cell in row}
    legend = {outcome: style[-1].format_map(names) for outcome, style in STYLES.items() if outcome in seen}
    return render("size_map.svg", map=size_map, styles=STYLES, legend=legend)
