"""Loads the source's specs and one target's, and finds mappings by name."""

import itertools
import json
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from compat.errors import InputError, suggestion
from compat.spec.calls import Call, Signature, parse_call
from compat.spec.folders import Folders, topmost
from compat.spec.merging import add_to_mapping, add_to_operator, flatten
from compat.spec.model import Framework, Mapping, Operator
from compat.spec.schema import FrameworkSpec, OperatorSpec, TargetSpec
from compat.spec.shipped import DEFAULT_TARGET, SOURCE
from compat.spec.validation import check_scopes, validate
from compat.spec.yaml_file import Place, read_model

MAX_INCLUDES = 500
COMMON_ALIASES = {"F": "nn.functional", "ms": "mindspore"}


class Catalog:
    def __init__(self, target: str = DEFAULT_TARGET, specs: Sequence[Path] = ()) -> None:
        self.folders = Folders(specs)
        if target not in (known := self.folders.targets()):
            hint = suggestion(target, known) or f" The targets are {', '.join(known)}."
            raise InputError(f"There is no target {target}.{hint}")
        self.source_folders, self.target_folders = self.folders.of_source(), self.folders.of_target(target)
        self.source = load_framework(SOURCE, self.source_folders, "source.yaml")
        self.target = load_framework(target, self.target_folders, "target.yaml")
        self._fragments: dict[Path, Any] = {}
        self.operators: dict[str, Operator] = {}
        for path in self.folders.specs(self.source_folders, operators=True):
            self._add_operator(path)
        self.operator_of = {api: each for each in self.operators.values() for api in each.apis}
        self._mappings: dict[tuple[str, str | None], Mapping] = {}
        for path in self.folders.specs(self.target_folders, operators=False):
            self._add_mappings(path)
        self.mappings = [mapping for api in self.operator_of for mapping in self._mappings_or_none(api)]
        self.by_key = {mapping.key: mapping for mapping in self.mappings}
        validate(self.mappings, self.source.signatures, self.target.signatures)
        self._check_scopes()

    def _check_scopes(self) -> None:
        """A fragment of another target, or a file below a user's target.yaml, may know other modes."""
        apis = {*self.operator_of, *self.target.signatures, *(each.target or "" for each in self.mappings)}
        faults = [rule for each in self.operators.values() for rule in each.faults.values()]
        rules = [rule for each in self.mappings for rule in each.written_rules]
        sides = (self.source, self.source_folders, faults), (self.target, self.target_folders, rules)
        for framework, folders, written in sides:
            own = folders[folders.index(framework.folder) :]
            scoped = (each for each in written if (each.modes or each.only) and each.place.path.parent in own)
            check_scopes(scoped, framework.spec.modes, apis)

    def _include(self, folders: list[Path]) -> Any:
        count = itertools.count(1)

        def include(name: str, place: Place, model: Any) -> Any:
            if next(count) > MAX_INCLUDES:
                raise place.error(
                    f"a spec is limited to {MAX_INCLUDES} includes, with those of its fragments."
                )
            target, _, file = name.partition("/")
            is_borrowed = bool(file) and target in self.folders.targets()
            searched, file = (self.folders.of_target(target), file) if is_borrowed else (folders, name)
            if Path(file).name != file or not (path := topmost(searched, file)):
                raise place.error(f"there is no file {name} beside this spec.")
            if path not in self._fragments:
                self._fragments[path] = read_model(path, model)
            return self._fragments[path]

        return include

    def _add_operator(self, path: Path) -> None:
        spec, place = read_model(path, OperatorSpec)
        name = spec.op or path.stem
        operator = self.operators.setdefault(name, Operator(name, name, place))
        for layer in flatten(spec, place, self._include(self.source_folders)):
            add_to_operator(operator, *layer)

    def _add_mappings(self, path: Path) -> None:
        spec, place = read_model(path, TargetSpec)
        include = self._include(self.target_folders)
        if spec.op and spec.op not in self.operators:
            raise (place / "op").error(
                f"there is no operator {spec.op}.{suggestion(spec.op, self.operators)}"
            )
        for position, entry in enumerate(spec.mappings):
            at = place / "mappings" / position
            if not (operator := self.operator_of.get(entry.source)):
                hint = suggestion(entry.source, self.operator_of)
                raise (at / "source").error(f"no spec describes {entry.source}.{hint}")
            new = Mapping(operator, entry.source, entry.target, at)
            mapping = self._mappings.setdefault((entry.source, entry.target), new)
            mapping.note = entry.note or mapping.note
            if entry.target:
                inherited = flatten(spec, place, include) if entry.inherit else []
                for terms, written in inherited + flatten(entry, at, include):
                    try:
                        add_to_mapping(mapping, terms, written)
                    except ValueError as error:  # of a condition that is made from the written one
                        raise written.error(f"{error}.") from None

    def _mappings_or_none(self, api: str) -> list[Mapping]:
        written = [mapping for mapping in self._mappings.values() if mapping.source == api]
        operator = self.operator_of[api]
        return written or [Mapping(operator, api, api if self.target.spec.identity else None, operator.place)]

    def of_source(self, api: str) -> list[Mapping]:
        """In the order of the spec, which puts the preferred one first."""
        return [mapping for mapping in self.mappings if mapping.source == api]

    def select(self, patterns: Iterable[str] = ()) -> list[Mapping]:
        """The mappings named by a source or target API, its last parts, an operator, or a glob."""
        names = {
            mapping.key: [mapping.operator.name, *tails(mapping.source), *tails(mapping.target or "")]
            for mapping in self.mappings
        }
        chosen = set()
        for pattern in map(expand_alias, patterns):
            matches = {key for key, own in names.items() if any(fnmatchcase(name, pattern) for name in own)}
            if not matches:
                hint = suggestion(pattern, {name for own in names.values() for name in own})
                raise InputError(f"No API matches {pattern}.{hint or ' `opparity list` shows them all.'}")
            chosen |= matches
        return [mapping for mapping in self.mappings if not chosen or mapping.key in chosen]

    def parse_source_call(self, text: str) -> Call:
        return parse_call(text, lambda name: full_name(name, self.operator_of))

    def parse_target_call(self, text: str) -> Call:
        """A user's own call may use any API of the target, so an unknown name keeps its prefix."""
        apis = [mapping.target for mapping in self.mappings if mapping.target]

        def expand(name: str) -> str:
            name = expand_alias(name)
            modules = {api.rpartition(".")[0]: None for api in apis}
            module, _, last = name.rpartition(".")
            found = [each for each in modules if module in tails(each)]
            return f"{min(found, key=len)}.{last}" if found else full_name(name, apis)

        return parse_call(text, expand)


def load_framework(name: str, folders: list[Path], file_name: str) -> Framework:
    path = topmost(folders, file_name)
    assert path, "a target is known by this file"
    framework = Framework(name, read_model(path, FrameworkSpec)[0], path.parent)
    for snapshot in (folder / "signatures.json" for folder in folders):
        if snapshot.is_file():
            try:
                record = json.loads(snapshot.read_text(encoding="utf-8-sig"))
                framework.recorded = record.get("version")
                framework.signatures |= {
                    api: Signature.from_wire(s, framework.recorded) for api, s in record["signatures"].items()
                }
            except (ValueError, LookupError, TypeError, AttributeError) as error:
                raise InputError(f"{snapshot}: not a list of signatures ({error}).") from None
    return framework


def tails(api: str) -> list[str]:
    """torch.nn.MaxPool2d, nn.MaxPool2d and MaxPool2d."""
    parts = api.split(".")
    return [".".join(parts[start:]) for start in range(len(parts))] if api else []


def expand_alias(name: str) -> str:
    first, dot, rest = name.partition(".")
    return COMMON_ALIASES.get(first, first) + dot + rest if dot else name


def full_name(name: str, apis: Iterable[str]) -> str:
    apis, name = list(apis), expand_alias(name)
    if matches := [api for api in apis if name in tails(api)]:
        return min(matches, key=len)
    hint = suggestion(name, {tail for api in apis for tail in tails(api)})
    raise InputError(f"No spec describes {name}.{hint or ' `opparity list` shows the APIs.'}")
