"""The parameter table of a mapping, worked out from both signatures and the translation."""

from dataclasses import dataclass

from compat.check.session import Setting
from compat.spec.calls import Parameter, Signature, show
from compat.spec.model import Mapping
from compat.spec.translate import target_name


@dataclass(frozen=True)
class ParameterRow:
    source: Parameter | None
    target: Parameter | None
    notes: tuple[str, ...]
    is_input: bool  # passed to the call, where a class also has a constructor
    trap: bool = False  # a name-for-name port changes the meaning


def parameter_rows(mapping: Mapping, setting: Setting) -> list[ParameterRow]:
    source = setting.source_signatures.get(mapping.source)
    target = setting.target_signatures.get(mapping.target or "")
    if not (source and target):
        return []
    rows = [_source_row(mapping, each, source, target) for each in source.parameters.values()]
    used = {row.target.name for row in rows if row.target}
    for name, parameter in target.parameters.items():
        if name not in used:
            added = mapping.adds.get(name)
            note = (added.note or f"Pass {added.value.text}.") if added else "Leave it at its default."
            rows.append(ParameterRow(None, parameter, (note,), _is_input(parameter, target), bool(added)))
    return rows


def _source_row(mapping: Mapping, parameter: Parameter, source: Signature, target: Signature) -> ParameterRow:
    entry, is_input = mapping.parameters.get(parameter.name), _is_input(parameter, source)
    counterpart = target.parameters.get(target_name(mapping, parameter.name, source, target))
    written = [entry.note] if entry and entry.note else []
    if not counterpart or (entry and entry.dropped):
        return ParameterRow(parameter, None, tuple(written or ["No such parameter."]), is_input)
    notes = ["Another name."] if counterpart.name != parameter.name else []
    ours, theirs = _position(parameter, source), _position(counterpart, target)
    if moved := bool(ours and ours != theirs):
        notes.append(f"Argument {theirs}, not {ours}." if theirs else "By keyword only.")
    other_default = not parameter.required and (
        counterpart.required or counterpart.default != parameter.default
    )
    if other_default and not written:
        notes.append("Required." if counterpart.required else f"The default is {show(counterpart.default)}.")
    return ParameterRow(parameter, counterpart, (*written, *notes), is_input, moved or other_default)


def _is_input(parameter: Parameter, signature: Signature) -> bool:
    return parameter in (signature.call[:1] if signature.init is None else signature.call)


def _position(parameter: Parameter, signature: Signature) -> int | None:
    group = signature.call if parameter in signature.call else signature.init or ()
    return None if parameter.keyword_only else group.index(parameter) + 1
