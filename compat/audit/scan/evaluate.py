"""Works out the possible values of an expression. Names are left to a subclass."""

import ast
import fnmatch
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import Any

from compat.audit.scan import values
from compat.audit.scan.scopes import Place
from compat.audit.scan.values import Named, Option, Unknown, combinations, given, one_of

MAX_DEPTH = 60
PURE_MODULES = ("builtins", "math", "torch.nn.modules.utils")
MORE = "*"  # a key among keyword arguments: further ones may be passed, which the source does not show


Doubt = Callable[[Option], Any]  # whether to take a value for unknown


def unknown(node: ast.AST) -> Unknown:
    return Unknown(ast.unparse(node))


def name_pattern(name: ast.expr) -> str:
    """A glob for a name that is put together at run time."""
    match name:
        case ast.Constant(str(text)):
            return text
        case ast.JoinedStr(parts):
            return "".join(map(name_pattern, parts))
        case ast.BinOp(left, ast.Add(), right):
            return name_pattern(left) + name_pattern(right)
        case ast.BinOp(ast.Constant(str(text)), ast.Mod()):
            return re.sub(r"%\d*[ds]", "*", text)
        case ast.Call(ast.Attribute(ast.Constant(str(text)), "format")):
            return re.sub(r"\{[^{}]*\}", "*", text)
    return "*"


class Evaluator(ABC):
    def __init__(self, apis: Collection[str]) -> None:
        self.apis = apis
        self.short_names = {api.rpartition(".")[2] for api in apis}
        self.short_names |= {f"{name}_with_indices" for name in self.short_names if "max_pool" in name}
        self._known: dict[ast.expr, list[Option]] = {}
        self._depth = 0

    @abstractmethod
    def name(self, node: ast.Name, place: Place) -> list[Option]: ...

    @abstractmethod
    def attribute(self, node: ast.Attribute, place: Place) -> list[Option]: ...

    def forget(self) -> None:
        self._known.clear()

    def evaluate(self, node: ast.expr, place: Place) -> list[Option]:
        """Never empty: at worst it holds OPAQUE."""
        if type(node) is ast.Constant:
            return [Option(node.value)]
        if node in self._known:
            return self._known[node]
        self._known[node] = [OPAQUE]  # a value that is defined by itself, in a loop, is unknown
        if self._depth < MAX_DEPTH:
            self._depth += 1
            try:
                options = self._evaluate(node, place)
            finally:
                self._depth -= 1
            if 0 < len(options) <= values.MAX_OPTIONS:
                self._known[node] = options
        return self._known[node]

    def options(self, node: ast.expr, place: Place) -> list[Option]:
        """Like `evaluate`, with the unknown named after the expression. Naming is too slow to do always."""
        return [
            option._replace(value=unknown(node)) if option.value is NOTHING_KNOWN else option
            for option in self.evaluate(node, place)
        ]

    def together(self, nodes: Sequence[ast.expr], place: Place, doubt: Doubt | None = None) -> list[Option]:
        parts = [self.options(node, place) for node in nodes]
        for at, options in enumerate(parts):
            if doubt and any(map(doubt, options)):
                parts[at] = self._doubted(nodes[at], place, doubt)
        return combinations(parts, lambda at: unknown(nodes[at]))

    def _doubted(self, node: ast.expr, place: Place, doubt: Doubt) -> list[Option]:
        """`(0, padding)` is a pair that starts with 0, whatever `padding` is."""
        if not (isinstance(node, ast.Tuple | ast.List) and _has_fixed_length(node)):
            return [Option(unknown(node))]
        kind = tuple if isinstance(node, ast.Tuple) else list
        return [each._replace(value=kind(each.value)) for each in self.together(node.elts, place, doubt)]

    def arguments(self, call: ast.Call, place: Place, doubt: Doubt | None = None) -> list[Option]:
        """Each value is a pair: the positional arguments, and the keyword arguments."""
        nodes = [node.value if isinstance(node, ast.Starred) else node for node in call.args]
        results = []
        for option in self.together([*nodes, *(keyword.value for keyword in call.keywords)], place, doubt):
            args: list[Any] = []
            kwargs: dict[str, Any] = {}
            for node, value in zip(call.args, option.value, strict=False):
                if not isinstance(node, ast.Starred):
                    args.append(value)
                elif isinstance(value, tuple | list):
                    args += value
                else:  # the places of all that follow are unknown too
                    kwargs[MORE] = unknown(node)
                    break
            for keyword, value in zip(call.keywords, option.value[len(nodes) :], strict=True):
                if keyword.arg:
                    kwargs[keyword.arg] = value
                elif isinstance(value, dict) and all(isinstance(key, str) for key in value):
                    kwargs.update(value)
                else:
                    kwargs[MORE] = unknown(keyword)
            results.append(option._replace(value=(tuple(args), kwargs)))
        return results

    def _map(self, nodes: Sequence[ast.expr], place: Place, function: Callable[..., Any]) -> list[Option]:
        results = []
        for option in self.together(nodes, place):
            try:
                results.append(option._replace(value=values.bounded(function(*option.value))))
            except values.FAILURES:
                results.append(OPAQUE)
        return results

    def _evaluate(self, node: ast.expr, place: Place) -> list[Option]:
        match node:
            case ast.Name():
                return self.name(node, place)
            case ast.Attribute():
                return self.attribute(node, place)
            case ast.Call():
                return self._call(node, place)
            case ast.Tuple(parts) | ast.List(parts) if _has_fixed_length(node):
                kind = tuple if isinstance(node, ast.Tuple) else list
                return self._map(parts, place, lambda *items: kind(items))
            case ast.Dict(keys, items) if all(keys):
                pairs: list[Any] = [part for pair in zip(keys, items, strict=True) for part in pair]
                return self._map(pairs, place, lambda *flat: dict(zip(flat[::2], flat[1::2], strict=True)))
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]) if (
                type(op) in values.OPERATORS
            ):
                symbol = values.OPERATORS[type(op)]
                return self._map([left, right], place, lambda *sides: values.apply(symbol, sides))
            case ast.UnaryOp(ast.USub(), operand):
                return self._map([operand], place, lambda value: values.apply("-", (0, value)))
            case ast.UnaryOp(ast.Not(), operand):
                return self._map([operand], place, lambda value: not _truth(value))
            case ast.BoolOp(op, operands):
                stop = isinstance(op, ast.Or)
                return self._map(
                    operands, place, lambda *all_: next((v for v in all_[:-1] if _truth(v) == stop), all_[-1])
                ) + [o for each in operands for o in self.evaluate(each, place) if isinstance(o.value, Named)]
            case ast.IfExp():
                return self._conditional(node, place)
            case ast.NamedExpr(_, value):
                return self.evaluate(value, place)
            case ast.Subscript(container, ast.Slice(lower, upper, step)):
                bounds = [bound or ast.Constant(None) for bound in (lower, upper, step)]
                return self._map([container, *bounds], place, lambda whole, *cut: whole[slice(*cut)])
            case ast.Subscript(container, key):
                return self._item(container, key, place)
            case ast.JoinedStr(parts) if not any(getattr(part, "format_spec", None) for part in parts):
                pieces = [part.value if isinstance(part, ast.FormattedValue) else part for part in parts]
                return self._map(pieces, place, _joined)
        return [OPAQUE]

    def _conditional(self, node: ast.IfExp, place: Place) -> list[Option]:
        tests = self.evaluate(node.test, place)
        is_fixed = all(isinstance(test.value, bool) and not test.assumptions for test in tests)
        ways = tests if is_fixed else one_of((place.scope, ast.dump(node.test)), (True, False))
        return [
            o
            for way in ways
            for o in given(self.evaluate(node.body if way.value else node.orelse, place), way)
        ]

    def _item(self, container: ast.expr, key: ast.expr, place: Place) -> list[Option]:
        """With a key that is unknown, or only assumed, any item of a table may be meant."""
        if not any(isinstance(o.value, tuple | list | dict) for o in self.evaluate(container, place)):
            return [OPAQUE]
        results = []
        is_assumed = any(option.assumptions for option in self.evaluate(key, place))
        for option in self.together([container, key], place):
            whole, at = option.value
            if isinstance(whole, tuple | list | dict) and (is_assumed or not values.is_literal(at)):
                items = whole.values() if isinstance(whole, dict) else whole
                results += given(one_of((place.scope, ast.dump(key)), items), option)
                continue
            try:
                results.append(option._replace(value=whole[at]))
            except values.FAILURES:
                results.append(OPAQUE)
        return results

    def _call(self, node: ast.Call, place: Place) -> list[Option]:
        if isinstance(node.func, ast.Attribute) and node.func.attr == "get" and node.args:
            default = [o for fallback in node.args[1:] for o in self.evaluate(fallback, place)]
            return self._item(node.func.value, node.args[0], place) + default
        callee, *others = (option.value for option in self.evaluate(node.func, place))
        if others or not isinstance(callee, Named):
            return [OPAQUE]
        module, _, function = callee.name.rpartition(".")
        if callee.name == "functools.partial" and node.args:
            return [o._replace(value=_partial(*o.value)) for o in self.arguments(node, place)]
        if callee.name == "builtins.dict" and not node.args:
            return [o._replace(value=o.value[1]) for o in self.arguments(node, place)]
        if callee.name == "builtins.getattr" and len(node.args) > 1:
            return self._getattr(node, place)
        if callee.name == "importlib.import_module":
            return self._map(node.args, place, lambda name: Named(_joined(name)))
        if module in PURE_MODULES and function in values.FUNCTIONS and not node.keywords:
            return self._map(node.args, place, lambda *operands: values.apply(function, operands))
        return [OPAQUE]

    def _getattr(self, node: ast.Call, place: Place) -> list[Option]:
        owner, name = node.args[:2]
        results = []
        for option in self.evaluate(name, place):
            if isinstance(option.value, str):
                names = [option.value]
            elif (glob := name_pattern(name)).strip("*"):  # f"MaxPool{dims}d" can be any API that fits
                names = fnmatch.filter(sorted(self.short_names), glob)
            else:
                names = []
            for each in names:
                spelled = ast.copy_location(ast.Attribute(owner, each), node)
                results += given(self.evaluate(spelled, place), option)
            if not names or len(node.args) > 2:
                results.append(OPAQUE)
        return results


NOTHING_KNOWN = Unknown("...")
OPAQUE = Option(NOTHING_KNOWN)


def _has_fixed_length(node: ast.Tuple | ast.List) -> bool:
    return not any(type(part) is ast.Starred for part in node.elts)


def _truth(value: Any) -> bool:
    if not values.is_literal(value):
        raise TypeError(value)
    return bool(value)


def _joined(*pieces: Any) -> str:
    if not values.is_literal(pieces):
        raise TypeError(pieces)
    return "".join(map(str, pieces))


def _partial(args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    if not (args and isinstance(callee := args[0], Named)):
        return NOTHING_KNOWN
    return replace(callee, args=callee.args + args[1:], kwargs=callee.kwargs | kwargs)
