"""One pass over a syntax tree that notes its assignments and calls. Nothing is evaluated here."""

import ast
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from compat.audit.scan.scopes import Binding, Block, Place, Scope
from compat.audit.scan.writes import Write, spread_alteration

MUTATORS = {"append", "extend", "insert", "pop", "remove", "reverse", "sort", "update", "setdefault", "clear"}
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.GeneratorExp, ast.DictComp)


class Index:
    """`watched` holds the last parts of API names: each mention of one is noted, called or not.

    Without `bodies`, what happens inside functions is passed over.
    """

    def __init__(self, tree: ast.Module, path: Path, watched: Collection[str], bodies: bool = True) -> None:
        self._bodies = bodies
        self.module = Scope("module", "", path)
        self.scopes: list[Scope] = []
        self.calls: list[tuple[ast.Call, Place]] = []
        self.mentions: list[tuple[ast.expr, Place]] = []
        self.inspected: list[tuple[ast.expr, Place]] = []  # compared with something, not used
        self.imports: dict[str, Place] = {}  # name -> a place just after its import
        self.writes: list[Write] = []
        self._watched = set(watched)
        self._altered: list[tuple[ast.Name, Place]] = []  # containers that are changed in place
        self._order = 0
        self._statements(tree.body, self.module, self.module.body)
        self.writes += [write for each in self._altered for write in spread_alteration(*each)]

    def release(self) -> None:
        """Keep only what another module can import, so that memory does not grow with the code base."""
        for scope in self.scopes:
            scope.set_elsewhere = {}
            if scope.kind != "class":
                scope.bindings, scope.parameters = {}, None

    def _next(self, scope: Scope, block: Block) -> Place:
        self._order += 1
        return Place(scope, block, self._order)

    def _statements(self, statements: Sequence[Any], scope: Scope, block: Block) -> None:
        block.start = block.start or self._order
        for node in statements:
            place, kind = self._next(scope, block), type(node)
            if kind is ast.Assign:
                self._expressions([node.value], place)
                for target in node.targets:
                    self._assign(target, "value", node.value, place)
            elif kind is ast.Expr:
                self._expressions([node.value], place)
            elif kind is ast.Return or kind is ast.Raise:
                self._expressions([getattr(node, name) for name in node._fields], place)
                block.leaves = True
            elif kind is ast.If:
                self._expressions([node.test], place)
                self._fork([node.body, node.orelse], place)
            else:
                self._rarer_statement(node, place)
        block.end = self._order

    def _rarer_statement(self, node: Any, place: Place) -> None:
        scope = place.scope
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self._expressions(list(node.decorator_list), place)
                inner = self._function(node.name, node.args, place)
                is_static = any(getattr(each, "id", "") == "staticmethod" for each in node.decorator_list)
                inner.owner = scope if scope.kind == "class" and not is_static else None
                self._bind(node.name, Binding("scope", inner, place))
                self._statements(node.body if self._bodies else (), inner, inner.body)
            case ast.ClassDef():
                self._expressions([*node.decorator_list, *node.bases], place)
                inner = Scope("class", node.name, scope.path, place, bases=node.bases)
                self.scopes.append(inner)
                self._bind(node.name, Binding("scope", inner, place))
                self._statements(node.body, inner, inner.body)
                if node.decorator_list or (node.bases and "__init__" not in inner.bindings):
                    targets = (each.target for each in node.body if type(each) is ast.AnnAssign)
                    inner.fields = {each.id for each in targets if type(each) is ast.Name}
            case ast.AnnAssign():
                if node.value:
                    self._expressions([node.value], place)
                    self._assign(node.target, "value", node.value, place)
            case ast.AugAssign():
                self._expressions([node.value], place)
                self._assign(node.target, "value", ast.BinOp(node.target, node.op, node.value), place)
            case ast.Delete():
                self._expressions(list(node.targets), place)
                for target in node.targets:
                    if type(target) is ast.Subscript:
                        self._alter(target.value, place)
            case ast.Import() | ast.ImportFrom():
                self._import(node, place)
            case ast.For() | ast.AsyncFor() | ast.While():
                self._loop(node, place)
            case ast.With() | ast.AsyncWith():
                for item in node.items:
                    self._expressions([item.context_expr], place)
                    self._assign(item.optional_vars, "unknown", None, place)
                self._statements(node.body, scope, place.block)
            case ast.Match():
                self._expressions([node.subject, *(case.guard for case in node.cases)], place)
                for part in (part for case in node.cases for part in ast.walk(case.pattern)):
                    if name := getattr(part, "name", None):
                        self._bind(name, Binding("unknown", None, place))
                self._fork([*(case.body for case in node.cases), []], place)
            case ast.Global() | ast.Nonlocal():
                outer = self.module if isinstance(node, ast.Global) else scope.parent
                if outer and outer is not scope:
                    scope.outer_names.update(dict.fromkeys(node.names, outer))
            case _ if hasattr(node, "handlers"):  # try, and try with except*
                self._fork([node.body + node.orelse, *(handler.body for handler in node.handlers)], place)
                self._statements(node.finalbody, scope, place.block)
            case _:
                self._expressions(list(ast.iter_child_nodes(node)), place)

    def _fork(self, bodies: list[list[ast.stmt]], place: Place) -> None:
        fork: list[Block] = []
        fork += [Block(place.block, fork) for _ in bodies]
        for body, block in zip(bodies, fork, strict=True):
            self._statements(body, place.scope, block)

    def _loop(self, node: Any, place: Place) -> None:
        fork: list[Block] = []
        fork += [Block(place.block, fork, is_loop=True, start=place.order), Block(place.block, fork)]
        inside = self._next(place.scope, fork[0])
        if isinstance(node, ast.While):
            self._expressions([node.test], inside)
        else:
            self._expressions([node.iter], place)
            self._assign(node.target, "element", node.iter, inside)
        self._statements(node.body, place.scope, fork[0])
        fork[0].leaves = False  # a break can come before the return
        if node.orelse:
            self._fork([node.orelse, []], place)

    def _import(self, node: ast.Import | ast.ImportFrom, place: Place) -> None:
        for alias in node.names:
            if isinstance(node, ast.Import):
                name = alias.asname or alias.name.partition(".")[0]
                self._bind(name, Binding("import", alias.name if alias.asname else name, place))
                continue
            package = "." * node.level + (f"{node.module}." if node.module else "")
            if alias.name == "*":
                self.module.star_imports.append(package)
                continue
            self._bind(alias.asname or alias.name, Binding("import", package + alias.name, place))
            if alias.asname and alias.name in self._watched:
                self._watched.add(alias.asname)

    def _function(self, name: str, parameters: ast.arguments, place: Place) -> Scope:
        self._expressions([*parameters.defaults, *parameters.kw_defaults], place)
        scope = Scope("function", name, place.scope.path, place, parameters=parameters)
        self.scopes.append(scope)
        entry = Place(scope, scope.body, 0)
        named = (*parameters.posonlyargs, *parameters.args, *parameters.kwonlyargs)
        for parameter in filter(None, (*named, parameters.vararg, parameters.kwarg)):
            scope.bindings[parameter.arg] = [Binding("parameter", parameter.arg, entry)]
        return scope

    def _bind(self, name: str, binding: Binding) -> None:
        scope = binding.place.scope
        if binding.kind == "import":
            self.imports[name] = self._next(scope, binding.place.block)
        table = scope.outer_names[name].set_elsewhere if name in scope.outer_names else scope.bindings
        table.setdefault(name, []).append(binding)

    def _assign(self, target: Any, kind: Any, value: Any, place: Place) -> None:
        if type(target) is ast.Name:
            self._bind(target.id, Binding(kind, value, place))
            if place.scope.kind == "class":
                self.writes.append(Write(place.scope, target.id, None, place, target.lineno))
        elif type(target) is ast.Attribute:
            receiver = _receiver(target.value, place)
            known = value if kind == "value" else None
            self.writes.append(Write(receiver, target.attr, known, place, target.lineno))
            if isinstance(receiver, Scope):
                binding = Binding(kind, value, place)
                receiver.set_elsewhere.setdefault(target.attr, []).append(binding)
                self._bind(f"{self_name(place.scope)}.{target.attr}", binding)
        elif type(target) is ast.Subscript:
            self._alter(target.value, place)
        elif type(target) is ast.Tuple or type(target) is ast.List:
            if kind == "element":  # a name of its own, so that all parts come from the same element
                whole = ast.Name(f"item of line {target.lineno}:{target.col_offset}")
                self._bind(whole.id, Binding(kind, value, place))
                kind, value, place = "value", whole, self._next(place.scope, place.block)
            if any(type(part) is ast.Starred for part in target.elts):
                kind = "unknown"
            for position, part in enumerate(target.elts):
                item = ast.Subscript(value, ast.Constant(position))
                self._assign(part.value if type(part) is ast.Starred else part, kind, item, place)

    def _alter(self, container: ast.expr, place: Place) -> None:
        """It is no longer what it was."""
        self._assign(container, "unknown", None, place)
        if type(container) is ast.Name:
            self._altered.append((container, place))

    def _expressions(self, stack: list[Any], place: Place) -> None:
        """The hot loop of an audit, hence a stack, and the commonest nodes first."""
        watched = self._watched
        while stack:
            node = stack.pop()
            kind = type(node)
            if kind is ast.Constant:
                continue
            if kind is ast.Name:
                if node.id in watched:
                    self.mentions.append((node, place))
            elif kind is ast.keyword:
                stack.append(node.value)
            elif kind is ast.Attribute:
                if node.attr in watched:
                    self.mentions.append((node, place))
                stack.append(node.value)
            elif kind is ast.Call:
                self.calls.append((node, place))
                stack += node.args
                stack += node.keywords
                stack.append(node.func)
                if type(node.func) is ast.Attribute and node.func.attr in MUTATORS:
                    self._alter(node.func.value, place)
                elif type(node.func) is ast.Name and node.func.id == "setattr" and len(node.args) == 3:
                    receiver, name, value = node.args
                    self.writes.append(Write(_receiver(receiver, place), name, value, place, node.lineno))
            elif kind is ast.Tuple or kind is ast.List:
                stack += node.elts
            elif kind is ast.BinOp:
                stack += (node.left, node.right)
            elif kind is ast.Subscript:
                stack += (node.value, node.slice)
            elif kind is ast.Dict:
                stack += node.keys + node.values
            elif node is not None:
                self._rarer_expression(node, place, stack)

    def _rarer_expression(self, node: Any, place: Place, stack: list[Any]) -> None:
        if isinstance(node, ast.Lambda):
            inner = self._function("<lambda>", node.args, place)
            self._expressions([node.body], self._next(inner, inner.body))
        elif isinstance(node, COMPREHENSIONS):
            inner = Scope("comprehension", "", place.scope.path, place)
            self.scopes.append(inner)
            for loop in node.generators:
                self._expressions([loop.iter], here := self._next(inner, inner.body))
                self._assign(loop.target, "element", loop.iter, here)
                self._expressions(list(loop.ifs), self._next(inner, inner.body))
            results = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
            self._expressions(results, self._next(inner, inner.body))
        else:
            if isinstance(node, ast.NamedExpr):  # later parts of the same statement see it
                self._assign(node.target, "value", node.value, place._replace(order=place.order - 1))
            elif isinstance(node, ast.Compare):
                self.inspected += [(side, place) for side in (node.left, *node.comparators)]
            for name in node._fields:
                child = getattr(node, name)
                if isinstance(child, list):
                    stack += child
                elif isinstance(child, ast.expr):
                    stack.append(child)


def _receiver(node: ast.expr, place: Place) -> ast.expr | Scope:
    is_self = type(node) is ast.Name and node.id == self_name(place.scope)
    return place.scope.owner if is_self and place.scope.owner else node


def self_name(method: Scope) -> str | None:
    positional = method.parameters.posonlyargs + method.parameters.args if method.parameters else []
    return positional[0].arg if method.owner and positional else None
