"""Follows names to their values: variables, parameters, attributes and imports, also across files."""

import ast
import builtins
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from compat.audit.scan.evaluate import NOTHING_KNOWN, OPAQUE, Evaluator
from compat.audit.scan.index import Index, self_name
from compat.audit.scan.modules import Finder, named
from compat.audit.scan.parameters import Caller, parameter_values
from compat.audit.scan.scopes import A_MODULE, Binding, Choice, Owner, Place, Read, Scope, reaching
from compat.audit.scan.values import MAX_OPTIONS, Module, Named, Option, given, one_of

ALIASING = (ast.Name, ast.Attribute, ast.IfExp)


@dataclass(frozen=True)
class Instance:
    """`self` or `cls`."""

    of: Scope


class Resolver(Evaluator):
    """`load` gives a file's top-level scope. `index` is the file whose calls are being worked out."""

    index: Index

    def __init__(self, apis: Collection[str], roots: list[Path], load: Callable[[Path], Scope]) -> None:
        super().__init__(apis)
        self._finder, self._load = Finder(roots), load
        self._frameworks = {api.partition(".")[0] for api in apis}
        self._imports: dict[tuple[Path, str], list[Option]] = {}
        self._members: dict[tuple[Path, str], list[Option]] = {}

    def enter(self, index: Index) -> None:
        self.forget()
        self.index = index
        self._calls_by_name: dict[str, list[tuple[ast.Call, Place]]] = {}
        self._callers: dict[Scope, list[Caller]] = {}
        self._subclasses: dict[Scope, list[Scope]] | None = None

    def name(self, node: ast.Name, place: Place) -> list[Option]:
        return self._mentioned(self.lookup(node.id, place), node, place)

    def attribute(self, node: ast.Attribute, place: Place) -> list[Option]:
        if type(node.value) is ast.Name:  # self.x, where this very method has set it
            found, is_sure = reaching(place.scope.bindings.get(f"{node.value.id}.{node.attr}", []), place)
            if is_sure:
                return self._values(found)
        results = []
        for option in self.evaluate(node.value, place):
            results += given(self._member(option.value, node.attr), option)
        return self._mentioned(results, node, place)

    def ancestors(self, cls: Scope, seen: tuple[Scope, ...] = ()) -> Iterator[Scope | Named]:
        """The class, then its bases, depth first."""
        yield cls
        for base in cls.bases if cls.defined_at and cls not in seen else ():
            assert cls.defined_at
            for option in self.evaluate(base, cls.defined_at):
                if isinstance(option.value, Scope):
                    yield from self.ancestors(option.value, (*seen, cls))
                elif isinstance(option.value, Named):
                    yield option.value

    def constructor(self, cls: Scope, skip: int = 0) -> Scope | Named | None:
        """What gets the arguments of a call to the class: an `__init__` of the user's, or an API."""
        for ancestor in list(self.ancestors(cls))[skip:]:
            if isinstance(ancestor, Named):
                if ancestor.name in self.apis:
                    return ancestor
            elif (init := ancestor.bindings.get("__init__")) and init[-1].kind == "scope":
                return init[-1].what
        return None

    def callees(self, call: ast.Call, place: Place) -> Iterator[tuple[Option, int]]:
        """What a call can reach, and how many of its leading arguments are only `self`."""
        function, owner = call.func, place.scope.owner
        explicit_self = 0
        if type(function) is ast.Attribute and function.attr == "__init__":
            if isinstance(function.value, ast.Call) and getattr(function.value.func, "id", "") == "super":
                yield Option(owner and self.constructor(owner, skip=1)), 0
                return
            function, explicit_self = function.value, 1
        if type(function) is ast.Attribute and not self._may_be_of_interest(function, place):
            return
        for option in self.evaluate(function, place):
            if isinstance(option.value, Scope) and option.value.kind == "class":
                option = option._replace(value=self.constructor(option.value))
            yield option, explicit_self

    def _may_be_of_interest(self, method: ast.Attribute, place: Place) -> bool:
        """Most method calls are on local tensors, and following those back would take most of the time."""
        if method.attr in self.short_names:
            return True
        owner = method.value
        while type(owner) is ast.Attribute:
            owner = owner.value
        if type(owner) is not ast.Name:
            return False
        local = place.scope.bindings.get(owner.id) if place.scope.kind == "function" else None
        if not local or owner.id == self_name(place.scope):
            return True
        return any(
            binding.kind in ("import", "scope") or isinstance(binding.what, ALIASING) for binding in local
        )

    def _mentioned(self, options: list[Option], node: ast.expr, place: Place) -> list[Option]:
        for at, option in enumerate(options):
            value = option.value
            if type(value) is Named and not value.mention and value.name in self.apis:
                mention = (place.scope.path, node.lineno, node.col_offset)
                options[at] = option._replace(value=replace(value, mention=mention))
        return options

    def lookup(self, name: str, place: Place) -> list[Option]:
        found: list[tuple[Binding, set[Choice]]] = []
        runs_later = False  # a function's body also sees what is bound after its definition
        while True:
            scope = place.scope
            bindings = scope.bindings.get(name)
            if scope.kind != "class":
                found += [(binding, set()) for binding in scope.set_elsewhere.get(name, ())]
            if bindings and not (runs_later and scope.kind == "class"):
                here, is_sure = reaching(bindings, place)
                found += here
                if runs_later:
                    found += [(b, b.place.block.choices()) for b in bindings if b.place.order >= place.order]
                if scope.kind == "function" or (is_sure and scope.kind != "module"):
                    return self._values(found)
            if not scope.defined_at:
                break
            runs_later = runs_later or scope.kind == "function"
            place = scope.defined_at
        return self._global_values(name, found) or self._starred(name, scope) or _builtin(name)

    def _starred(self, name: str, module: Scope) -> list[Option]:
        for package in reversed(module.star_imports):
            options = self._import(package + name, module.path)
            value = options[0].value
            if isinstance(value, Named):
                prefix = value.name + "."
                if value.name in self.apis or any(api.startswith(prefix) for api in self.apis):
                    return list(options)
                if package.startswith(".") or not value.name.startswith(package):  # a module of the user's
                    return list(options)
            elif options[0] is not OPAQUE:
                return list(options)
        return []

    def _values(self, found: Iterable[tuple[Binding, set[Choice]]]) -> list[Option]:
        results = []
        for binding, choices in found:
            results += given(self._bound(binding), Option(None, frozenset(choices)))
            if len(results) > MAX_OPTIONS:
                return [OPAQUE]
        return results

    def _global_values(self, name: str, found: list[tuple[Binding, set[Choice]]]) -> list[Option]:
        options = self._values(found)
        return _read(options, A_MODULE, name) if any(each.kind == "value" for each, _ in found) else options

    def _bound(self, binding: Binding) -> list[Option]:
        kind, what, place = binding
        if kind == "import":
            return self._import(what, place.scope.path)
        if kind == "value":
            return self.evaluate(what, place)
        if kind == "scope":
            return [Option(what)]
        if kind == "parameter":
            return self._parameter(what, place.scope)
        results = []
        for option in self.evaluate(what, place) if kind == "element" else [OPAQUE]:
            is_listed = isinstance(option.value, tuple | list)
            results += given(one_of(what, option.value), option) if is_listed else [OPAQUE]
        return results

    def _parameter(self, name: str, function: Scope) -> list[Option]:
        if function.owner and name == self_name(function):
            return [Option(Instance(function.owner))]
        if function.path != self.index.module.path:
            return [OPAQUE]
        if function not in self._callers:
            self._callers[function] = []
            self._callers[function] = list(self._calls_to(function))
        return parameter_values(self, name, function, self._callers[function])

    def _calls_to(self, function: Scope) -> Iterator[Caller]:
        if not self._calls_by_name:
            for call, place in self.index.calls:
                spelled = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
                self._calls_by_name.setdefault(spelled, []).append((call, place))
        names = [function.name]
        if function.name == "__init__" and function.owner:
            names += [cls.name for cls in (function.owner, *self._subclasses_of(function.owner))]
        for name in dict.fromkeys(names):
            for call, place in self._calls_by_name.get(name, ()):
                for option, explicit_self in self.callees(call, place):
                    if option.value is function:
                        yield call, place, explicit_self

    def _subclasses_of(self, cls: Scope) -> list[Scope]:
        if self._subclasses is None:
            self._subclasses = {}
            for scope in self.index.scopes:
                for ancestor in self.ancestors(scope) if scope.bases else ():
                    if isinstance(ancestor, Scope) and ancestor is not scope:
                        self._subclasses.setdefault(ancestor, []).append(scope)
        return self._subclasses.get(cls, [])

    def _member(self, owner: Any, name: str) -> list[Option]:
        if type(owner) is Named:
            return [Option(named(f"{owner.name}.{name}", self.apis))]
        if type(owner) is Module:
            return self._module_member(owner.path, name)
        if type(owner) is Scope and owner.kind == "class":
            return _read(self._class_member(owner, name), owner.key, name)
        if type(owner) is Instance:
            results = self._class_member(owner.of, name)
            for cls in self._subclasses_of(owner.of):
                if name in cls.bindings or name in cls.set_elsewhere:
                    results += self._class_member(cls, name)
            if any(isinstance(each, Scope) and name in each.fields for each in self.ancestors(owner.of)):
                assumed = Option(None, assumptions=frozenset({f"the field {name} keeps its default"}))
                results = given(results, assumed)
            return _read(results, owner.of.key, name)
        return [OPAQUE]

    def _class_member(self, cls: Scope, name: str) -> list[Option]:
        """What any method sets, up to the first constructor that does, or else the first class value."""
        results, has_class_value, has_hidden_methods = [], False, False
        for ancestor in self.ancestors(cls):
            if not isinstance(ancestor, Scope):
                continue
            found = [] if has_class_value else reaching(ancestor.bindings.get(name, []), ancestor.end())[0]
            has_class_value |= bool(found)
            if ancestor.path != self.index.module.path:
                has_hidden_methods = True
                results += _read(self._values(found), ancestor.key_as_base, name)
                continue
            methods = dict.fromkeys(each.place.scope for each in ancestor.set_elsewhere.get(name, ()))
            for method in methods:
                found += reaching(method.bindings.get(f"{self_name(method)}.{name}", []), method.end())[0]
            results += self._values(found)
            if any(method.name == "__init__" for method in methods):
                return results or [OPAQUE]
        return [*results, OPAQUE] if not results or (has_hidden_methods and not has_class_value) else results

    def _import(self, dotted: str, importer: Path) -> list[Option]:
        key = (importer.parent, dotted)
        if key not in self._imports:
            self._imports[key] = [OPAQUE]
            parts = dotted.lstrip(".").split(".")
            level = len(dotted) - len(dotted.lstrip("."))
            if level:
                options = [Option(Module(importer.parents[min(level, len(importer.parents)) - 1]))]
            else:
                top = parts.pop(0)
                path = None if top in self._frameworks else self._finder.top_level(top, importer.parent)
                options = [Option(Module(path) if path else Named(top))]
            for at, part in enumerate(parts, 1):
                owner = options[0].value
                # All parts but the last name modules, whatever else a package defines under that name.
                inner = isinstance(owner, Module) and self._finder.submodule(owner.path, part)
                options = [Option(Module(inner))] if inner and at < len(parts) else self._member(owner, part)
            self._imports[key] = options
        return self._imports[key]

    def _module_member(self, path: Path, name: str) -> list[Option]:
        if (path, name) not in self._members:
            submodule = self._finder.submodule(path, name)
            self._members[path, name] = [Option(Module(submodule)) if submodule else OPAQUE]
            file = path if path.suffix == ".py" else path / "__init__.py"
            if file.is_file():
                module = self._load(file)
                found = reaching(module.bindings.get(name, []), module.end())[0]
                found += [(binding, set()) for binding in module.set_elsewhere.get(name, ())]
                options = self._global_values(name, found) or (
                    [] if submodule else self._starred(name, module)
                )
                if options and not (submodule and options[0].value is NOTHING_KNOWN):
                    self._members[path, name] = options
        return self._members[path, name]


def _read(options: list[Option], owner: Owner, name: str) -> list[Option]:
    read = Option(None, frozenset({(Read(owner, name), 0)}))
    return [each if each is OPAQUE else each.given(read) or each for each in options]


def _builtin(name: str) -> list[Option]:
    return [Option(Named(f"builtins.{name}")) if hasattr(builtins, name) else OPAQUE]
