"""The mappings, for the terminal."""

from rich.console import Console

from compat.check.session import Setting
from compat.report.console import table, text
from compat.report.wording import counted, short_name, side_names
from compat.spec.model import Mapping

MAX_WITHOUT_COUNTERPART = 6  # rows; more would bury the mappings


def print_list(mappings: list[Mapping], setting: Setting, console: Console) -> None:
    rows, previous = table(*side_names(setting).values(), "Known"), None
    lacking = sum(not each.target for each in mappings)
    folded = MAX_WITHOUT_COUNTERPART < lacking < len(mappings)
    for mapping in (each for each in mappings if each.target or not folded):
        source = short_name(mapping.source) if mapping.source != previous else ""
        target = text(short_name(mapping.target)) if mapping.target else text("no counterpart", "dim")
        rows.add_row(text(source), target, text(_known(mapping, setting), "dim"))
        previous = mapping.source
    console.print(rows)
    apis = counted(len({each.source for each in mappings}), "API")
    paired = counted(sum(bool(each.target) for each in mappings), "mapping")
    hidden = f"; the {lacking} without a counterpart are not shown" if folded else ""
    console.print()
    console.print(text(f"{apis}, {paired}{hidden}."))
    console.print(text("F is nn.functional. `opparity check API` shows the rules of one.", "dim"))


def _known(mapping: Mapping, setting: Setting) -> str:
    rules = [rule for rule in setting.rules(mapping) if rule.role != "fault"]
    if any(rule.role == "unavailable" and not rule.when for rule in rules):
        return f"no {setting.target.device} kernel"
    return counted(len(rules), "rule") if mapping.target else ""
