"""Both signatures of a mapping, and its parameter table."""

import textwrap
from urllib.parse import quote

from compat.check.scripts import link
from compat.check.session import Setting
from compat.report.pages.templating import LINE, code, text
from compat.report.parameters import parameter_rows
from compat.spec.calls import Parameter, Signature
from compat.spec.catalog import Catalog
from compat.spec.model import Mapping


class Signatures:
    def __init__(self, mapping: Mapping, catalog: Catalog, setting: Setting) -> None:
        self.mapping, self.rows = mapping, parameter_rows(mapping, setting)
        self.lines: list[str] = []
        self.links: list[str] = []
        for side in ("source", "target"):
            api = getattr(mapping, side)
            if signature := getattr(setting, f"{side}_signatures").get(api):
                self.lines.append(_written(api, signature))
                if address := link(getattr(catalog, side), api, getattr(setting, side).version):
                    self.links.append(f"[{code(api)}]({quote(address, safe='/:#?&=%+')})")

    @property
    def table(self) -> list[list[str]]:
        """In the layout of MindSpore's own difference pages."""
        table = []
        for category, is_input in (("Parameter", False), ("Input", True)):
            own = [row for row in self.rows if row.is_input == is_input]
            single = is_input and len(own) == 1
            for number, row in enumerate(own, 1):
                heading = "" if number > 1 else category + "s" * (not single)
                names = [code(each.name) if each else "-" for each in (row.source, row.target)]
                label = "Single input" if single else f"{category} {number}"
                table.append([heading, label, *names, self._notes(row.notes) or "No difference."])
        return table

    def note_on(self, name: str) -> str:
        """Of a parameter of the target."""
        return next(
            (self._notes(row.notes) for row in self.rows if row.target and row.target.name == name), ""
        )

    def _notes(self, notes: tuple[str, ...]) -> str:
        names = [row.source.name for row in self.rows if row.source and not row.is_input]
        return text(" ".join(notes), names)


def _written(api: str, signature: Signature) -> str:
    def group(parameters: tuple[Parameter, ...]) -> str:
        positional = [str(each) for each in parameters if not each.keyword_only]
        keywords = [str(each) for each in parameters if each.keyword_only]
        return f"({', '.join(positional + ['*'] * bool(keywords) + keywords)})"

    line = api + "".join(group(each) for each in (signature.init, signature.call) if each is not None)
    return textwrap.fill(line, LINE, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False)
