"""The difference pages of `opparity docs`, as Markdown and SVG."""

from compat.check.pages.gather import Gathered
from compat.check.pages.measurements import Measurement
from compat.report.pages.index import INDEX, Index
from compat.report.pages.page import Page
from compat.report.pages.size_map import draw
from compat.report.pages.templating import render


def render_pages(gathered: Gathered, current: Measurement, measured: list[Measurement]) -> dict[str, str]:
    """The text of each file, by its path in the folder."""
    files = {INDEX: render("index.md", index=Index(gathered.result, current, measured))}
    for evidence in gathered.pages:
        page = Page(gathered.result, evidence, measured)
        files[f"{evidence.operator}.md"] = render("page.md", page=page)
        for section in page.sections:
            if section.topic.size_map:
                files[section.map_file] = draw(section.topic.size_map, page.names)
    return files | {current.file_name: current.text()}
