"""Finds calls that pool or resample and that no spec describes, so that a report does not seem complete."""

import ast
import re
from collections.abc import Iterator
from functools import cache

from compat.audit.scan.index import Index
from compat.audit.scan.names import Resolver
from compat.audit.scan.values import Named

BY_PACKAGE = {
    "torch": re.compile(r"(?i)(max|avg|lp)_?(un)?pool|interpolate|upsampl|grid_sampl|affine_grid"),
    "torchvision": re.compile(r"(?i)resize|roi_?(align|pool)"),
}


def relatives(index: Index, resolver: Resolver) -> Iterator[tuple[str, int]]:
    """The full name and the line of each."""
    for call, place in index.calls:
        function = call.func
        spelled = function.attr if type(function) is ast.Attribute else getattr(function, "id", "")
        if not _packages(spelled):  # following every call would be slow
            continue
        callees = (option.value for option in resolver.evaluate(function, place))
        for name in {each.name for each in callees if isinstance(each, Named)}:
            if name not in resolver.apis and name.partition(".")[0] in _packages(name.rpartition(".")[2]):
                yield name, call.lineno


@cache
def _packages(last: str) -> list[str]:
    return [package for package, pattern in BY_PACKAGE.items() if pattern.search(last)]
