"""A site's calls, bound to PyTorch's signature and rid of all that does not bear on the answer."""

import ast
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from compat.audit.scan.evaluate import MORE
from compat.audit.scan.uses import Arguments as Scanned
from compat.audit.scan.values import Unknown, common_length, substitute_names, unknowns
from compat.audit.traces import Step, Tensor
from compat.errors import InputError
from compat.spec.calls import Arguments, Call, Ref, Signature, show
from compat.spec.model import Operator

MAX_SPELLING = 60


@dataclass(frozen=True)
class Way:
    """One way in which a site is called. The values may hold unknowns; a tensor is a `Ref`."""

    given: dict[str, Any]
    positional: tuple[str, ...] = ()  # the parameters that are passed by position
    tensors: dict[str, Tensor] = field(default_factory=dict)  # by parameter, where a trace tells them
    variable: tuple[str, ...] = ()  # parameters whose value is assumed or traced, and not in the source


def tensor_reference(name: str, signature: Signature) -> Ref:
    return Ref("x" if name == signature.call[0].name else name.split("_")[-1])


def scanned_way(scanned: Scanned, operator: Operator, signature: Signature) -> Way:
    """Raises InputError for arguments that do not fit the signature."""
    own = signature.call if signature.init is None else signature.init
    kwargs = dict(scanned.kwargs)
    positional = tuple(each.name for each in own[: len(scanned.args)])
    if kwargs.pop(MORE, None) is not None:  # *args or **kwargs may hold any of the others
        kwargs = {each.name: Unknown(each.name) for each in own[len(positional) :]} | kwargs
    arguments = Arguments(scanned.args, kwargs)
    if signature.init is None:
        call = Call(operator.name, None, arguments)
    else:  # the module is called elsewhere, with any arguments
        call = Call(
            operator.name, arguments, Arguments((), {p.name: Unknown(p.name) for p in signature.call})
        )
    given = signature.bind(call)
    for name in operator.tensors:
        if given.get(name) is not None or signature.parameters[name].required:
            given[name] = tensor_reference(name, signature)
    return Way({name: given[name] for name in signature.parameters if name in given}, positional)


def traced_way(step: Step, signature: Signature) -> Way:
    init = Arguments(*step.init.decoded()) if step.init else None
    args, kwargs = step.call.decoded()
    bound = signature.bind(Call(step.api, init, Arguments(args, kwargs)))
    tensors = {name: value for name, value in bound.items() if isinstance(value, Tensor)}
    if signature.call[0].name not in tensors:
        raise InputError("The trace does not tell the shape of the input.")
    given = {
        name: tensor_reference(name, signature) if name in tensors else bound[name]
        for name, parameter in signature.parameters.items()
        if name in bound and (parameter.required or repr(bound[name]) != repr(parameter.default))
    }
    return Way(given, (), tensors)


def anonymous(ways: Iterable[Way]) -> list[Way]:
    """Each distinct way once, with its unknowns numbered, so that sites that ask the same share an answer."""
    distinct = {}
    for way in ways:
        names = {each: Unknown(f"?{at}") for at, each in enumerate(unknowns(way.given))}
        given = {name: substitute_names(value, names) for name, value in way.given.items()}
        renamed = replace(way, given=given)
        distinct[repr(renamed)] = renamed
    return list(distinct.values())


def spellings(code: str, ways: list[Way], signature: Signature, changed: Collection[str]) -> dict[str, str]:
    """How the site writes each argument, for putting a replacement in the user's own terms."""
    words = {}
    for name in signature.parameters:
        values = {show(way.given[name]) for way in ways if name in way.given}
        words[name] = values.pop() if len(values) == 1 else name
    node = ast.parse(code, mode="eval").body if code else None
    if isinstance(node, ast.Call):
        written = {str(each.arg): each.value for each in node.keywords}
        is_plain = not any(isinstance(each, ast.Starred) for each in node.args)
        if is_plain and all(len(way.positional) == len(node.args) for way in ways):
            written |= dict(zip(ways[0].positional, node.args, strict=True))
        for name, value in written.items():
            words[name] = ast.unparse(value)
            # PyTorch's functions need not exist on the target, and `x` could be another tensor of the site.
            if isinstance(ways[0].given.get(name), Ref) and not _is_portable(value):
                words[name] = "..."
    words = {name: name if name in changed or len(t) > MAX_SPELLING else t for name, t in words.items()}
    for name, text in list(words.items()):
        length = common_length(way.given.get(name) for way in ways)
        words |= {f"{name}[{at}]": _part(text, at, length) for at in range(length)}
    return words


def _is_portable(tensor: ast.expr) -> bool:
    return len(ast.unparse(tensor)) <= MAX_SPELLING and ast.Call not in map(type, ast.walk(tensor))


def _part(text: str, at: int, length: int) -> str:
    """`h` of `(h, w)`, and `size[0]` of `size`."""
    with suppress(SyntaxError):  # an unknown can be named by any text
        whole = ast.parse(text, mode="eval").body
        parts = whole.elts if isinstance(whole, ast.Tuple | ast.List) else []
        if len(parts) == length and ast.Starred not in map(type, parts):  # a trace can be of older code
            return ast.unparse(parts[at])
        return ast.unparse(ast.Subscript(whole, ast.Constant(at)))
    return f"{text}[{at}]"
