"""Finds every use of the given APIs in a set of files."""

import ast
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from compat.audit.scan.changes import ChangeFinder
from compat.audit.scan.evaluate import OPAQUE, Doubt
from compat.audit.scan.files import display
from compat.audit.scan.index import Index
from compat.audit.scan.names import Resolver
from compat.audit.scan.relatives import relatives
from compat.audit.scan.scopes import Place, Read, Scope
from compat.audit.scan.second_derivatives import second_derivative_lines
from compat.audit.scan.source import Source, describe_fault, read_source
from compat.audit.scan.uses import Arguments, Scan, Use, plain
from compat.audit.scan.values import Mention, Module, Named, Option, given, leaves

INSPECTORS = {"builtins.isinstance", "builtins.issubclass"}


class Scanner:
    def __init__(self, files: Sequence[Path], apis: Collection[str], roots: Sequence[Path]) -> None:
        self.files, self.apis = dict.fromkeys(files), set(apis)
        self.frameworks = {api.partition(".")[0] for api in apis}
        self.resolver = Resolver(self.apis, list(roots), self.load)
        self.change_finder = ChangeFinder(self.apis, list(roots), self.load)
        self.result = Scan()
        self.modules: dict[Path, Scope] = {}
        self.waiting: list[tuple[Source, Index]] = []  # parsed, because another file imports them
        self.accounted_for, self.handed_on = self.result.accounted_for, self.result.handed_on

    def run(self) -> Scan:
        for path in self.files:
            self.load(path)
            while self.waiting:
                source, index = self.waiting.pop()
                try:
                    self.find_uses(source, index)
                    self.result.changes += self.change_finder.changes(source, index)
                    self.find_uncovered(source, index)
                except RecursionError as error:
                    self.result.unreadable[display(index.module.path)] = describe_fault(error)
                index.release()
        return self.result

    def find_uncovered(self, source: Source, index: Index) -> None:
        at = partial(source.location, display(index.module.path))
        self.result.second_derivatives += map(at, second_derivative_lines(source.code, index, self.resolver))
        self.result.relatives += [(name, at(line)) for name, line in relatives(index, self.resolver)]

    def load(self, path: Path) -> Scope:
        """Each file is parsed once, whether it is audited, imported or both."""
        if path not in self.modules:
            source = read_source(path)
            bodies = path in self.files or source.may_set_globals  # an import sees only the top level
            try:
                index = Index(source.tree, path, self.resolver.short_names, bodies)
            except RecursionError as error:
                source = Source(problems=[describe_fault(error)])
                index = Index(source.tree, path, ())
            self.modules[path] = index.module
            if path not in self.files:
                index.release()
                return index.module
            self.waiting.append((source, index))
            if source.problems:
                self.result.unreadable[display(path)] = "; ".join(source.problems)
        return self.modules[path]

    def find_uses(self, source: Source, index: Index) -> None:
        self.resolver.enter(index)
        partials, handed_on_before = [], len(self.handed_on)
        for call, place in self.worth_following(index):
            reached: dict[str, list[tuple[Option, int]]] = {}
            for option, explicit_self in self.resolver.callees(call, place):
                if type(callee := option.value) is not Named:
                    continue
                if callee.name in self.apis:
                    reached.setdefault(callee.name, []).append((option, explicit_self))
                    self.accounted_for.add(callee.mention)
                    if explicit_self and place.scope.owner:  # so is the base in the class statement
                        base = self.resolver.constructor(place.scope.owner, skip=1)
                        self.accounted_for.add(getattr(base, "mention", None))
                elif callee.name in INSPECTORS:
                    index.inspected += [(node, place) for node in call.args]
                elif callee.name == "functools.partial":
                    partials.append((call, place))
            for api, options in reached.items():
                use = self.use(source, call, place, api, list(self.arguments(call, place, options)))
                use.mentions = {option.value.mention for option, _ in options}
                use.reads = {read for each in self.resolver.arguments(call, place) for read in _reads(each)}
                if any(each.assumptions for each in use.calls):
                    use.unassumed = list(self.arguments(call, place, options, lambda each: each.assumptions))
                if use.reads:
                    use.unread = list(self.arguments(call, place, options, _is_assumed_or_read))
                self.result.uses.append(use)
        for node, place in index.mentions + partials:
            for option in self.resolver.evaluate(node, place):
                if isinstance(named := option.value, Named) and named.mention:
                    self.note_handed_on(source, node, place, named, option.assumptions)
        if len(self.handed_on) > handed_on_before:
            for node, place in index.inspected:
                for leaf in leaves([option.value for option in self.resolver.evaluate(node, place)]):
                    if (
                        isinstance(leaf, Named)
                        and leaf.mention
                        and self.is_only_inspected(leaf.mention, node)
                    ):
                        self.accounted_for.add(leaf.mention)

    def worth_following(self, index: Index) -> list[tuple[ast.Call, Place]]:
        """The calls that can reach an API. Counts the framework's other calls on the way.

        Following every call would take twice as long as parsing, and is needed only where an API is stored or
        handed on. Most files merely call it by name.
        """
        mentions = {node for node, _ in index.mentions}
        found = {name: self.resolver.lookup(name, place) or [OPAQUE] for name, place in index.imports.items()}
        imported = {name: options[0].value for name, options in found.items()}
        follow_all = bool(index.module.star_imports) or any(
            self.holds_api(option.value) for options in found.values() for option in options
        )
        direct = []
        for call, place in index.calls:
            root: ast.expr = call.func
            while type(root) is ast.Attribute:
                root = root.value
            if call.func in mentions:
                direct.append((call, place))
            elif type(root) is not ast.Name:
                continue
            elif type(origin := imported.get(root.id)) is Named:
                if origin.name.partition(".")[0] in self.frameworks and origin.name not in self.apis:
                    self.result.other_calls += 1
            elif root.id == "getattr" and call.args:
                follow_all |= any(type(o.value) is Named for o in self.resolver.evaluate(call.args[0], place))
        return index.calls if follow_all or len(direct) < len(mentions) else direct

    def holds_api(self, value: Any) -> bool:
        """Whether an import gives a way to an API other than by the API's own name."""
        if isinstance(value, Scope):
            value = self.resolver.constructor(value) if value.kind == "class" else None
        return any(
            isinstance(leaf, Module) or (isinstance(leaf, Named) and leaf.name in self.apis)
            for leaf in leaves(value)
        )

    def is_only_inspected(self, mention: Mention, node: ast.expr) -> bool:
        """The class is named in the test itself, or in a constant such as `POOLS = (nn.MaxPool2d, ...)`."""
        is_inside = node.lineno <= mention[1] <= (node.end_lineno or 0)
        return is_inside or (isinstance(node, ast.Name) and node.id.isupper())

    def arguments(
        self, call: ast.Call, place: Place, callees: list[tuple[Option, int]], doubt: Doubt | None = None
    ) -> Iterator[Arguments]:
        here = Option(None, frozenset(place.block.choices()))
        every = self.resolver.arguments(call, place, doubt)
        distinct: dict[str, Arguments] = {}
        for callee, explicit_self in callees:
            for option in given(given(every, callee), here) or every:
                args, kwargs = option.value
                args, kwargs = callee.value.args + args[explicit_self:], callee.value.kwargs | kwargs
                distinct.setdefault(repr((args, kwargs)), plain(args, kwargs, option.assumptions))
        yield from distinct.values()

    def note_handed_on(
        self, source: Source, node: ast.expr, place: Place, named: Named, assumptions: frozenset[str]
    ) -> None:
        """It becomes a use of its own if no call to it is ever found."""
        assert named.mention
        if named.mention in self.accounted_for or named.mention[0] != place.scope.path:
            return
        is_partial = isinstance(node, ast.Call)
        if is_partial or named.mention not in self.handed_on:
            assumed = assumptions | {"whoever calls this partial passes no optional argument"}
            calls = [plain(named.args, named.kwargs, assumed)] if is_partial else []
            use = self.use(source, node, place, named.name, calls)
            if earlier := self.handed_on.get(named.mention):
                use.calls = earlier.calls + calls
            self.handed_on[named.mention] = use

    def use(self, source: Source, node: ast.expr, place: Place, api: str, calls: list[Arguments]) -> Use:
        last = node.end_lineno or node.lineno
        cell, line = source.locate(node.lineno)
        use = Use(
            place.scope.path,
            line,
            line + last - node.lineno,
            node.col_offset + 1,
            api,
            ast.unparse(node),
            calls,
        )
        use.cell, use.line_on_disk = cell, source.line_on_disk(node.lineno)
        reasons = [source.ignores[at] for at in range(node.lineno, last + 1) if at in source.ignores]
        use.ignored = next(filter(None, reasons), None)
        if reasons and not use.ignored:
            self.result.warnings.append(
                f"{display(use.path)}:{line}: an ignore comment counts only with a reason: "
                "# opparity: ignore -- why this is fine"
            )
        return use


def _reads(option: Option) -> list[Read]:
    return [point for point, _ in option.choices if type(point) is Read]


def _is_assumed_or_read(option: Option) -> bool:
    return bool(option.assumptions or _reads(option))
