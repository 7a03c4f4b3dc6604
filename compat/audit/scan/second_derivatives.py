"""Finds where code prepares to differentiate a gradient, as a gradient penalty does."""

import ast
from collections.abc import Iterator

from compat.audit.scan.index import Index
from compat.audit.scan.names import Resolver
from compat.audit.scan.scopes import Place
from compat.audit.scan.values import Named

KEYWORD = "create_graph"
FUNCTIONS = {
    "torch.autograd.functional.hessian",
    "torch.autograd.functional.hvp",
    "torch.autograd.functional.vhp",
    "torch.func.hessian",
}
WORDS = {KEYWORD, *(name.rpartition(".")[2] for name in FUNCTIONS)}


def second_derivative_lines(text: str, index: Index, resolver: Resolver) -> Iterator[int]:
    def is_second_order(call: ast.Call, place: Place) -> bool:
        if any(each.arg == KEYWORD and not _is_false(each.value) for each in call.keywords):
            return True
        callees = (option.value for option in resolver.evaluate(call.func, place))
        return any(isinstance(callee, Named) and callee.name in FUNCTIONS for callee in callees)

    if any(word in text for word in WORDS):  # following every call of every file would be slow
        yield from (call.lineno for call, place in index.calls if is_second_order(call, place))


def _is_false(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and not node.value
