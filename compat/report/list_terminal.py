"""The mappings, for the terminal."""

from rich.console import Console

from compat.check.session import Setting
from compat.report.console import table, text
from compat.report.wording import counted, short_name, side_names
from compat.spec.model import Mapping


def print_list(mappings: list[Mapping], setting: Setting, console: Console) -> None:
    rows, previous = table(*side_names(setting).values(), "Known"), None
    for mapping in mappings:
        source = short_name(mapping.source) if mapping.source != previous else ""
        target = text(short_name(mapping.target)) if mapping.target else text("no counterpart", "dim")
        rows.add_row(text(source), target, text(_known(mapping, setting), "dim"))
        previous = mapping.source
    console.print(rows)
    apis = counted(len({each.source for each in mappings}), "API")
    paired = counted(sum(bool(each.target) for each in mappings), "mapping")
    console.print(text(f"\n{apis}, {paired}. F is nn.functional.".strip()))


def _known(mapping: Mapping, setting: Setting) -> str:
    rules = [rule for rule in setting.rules(mapping) if rule.role != "fault"]
    if any(rule.role == "unavailable" and not rule.when for rule in rules):
        return f"no {setting.target.device} kernel"
    return counted(len(rules), "rule") if mapping.target else ""
